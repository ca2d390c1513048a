def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(list(iter([0, 1, 2, 3].pop, 1)))
attempt(lambda: iter([], 0))
