def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

it = iter(range(5))
print(list(zip('ab', range(9), [True] * 3)), list(zip()), list(zip('a')), list(zip(it, 'a')), next(it), list(zip(*[(1, 2), (3, 4)])))
attempt(lambda: zip([], 1))
