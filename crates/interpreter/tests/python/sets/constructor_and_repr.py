def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(set(), frozenset(), {1}, frozenset([2, 1, 2]), set(range(3)), set({1: 2}), len(set('banana')), {1, 1.0, True})
attempt(lambda: set([[]]))
attempt(lambda: set(1))
