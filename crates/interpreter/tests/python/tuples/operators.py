def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print((1,) + (2,), (1, 2) * 2, () * 5, (1, 2) < (1, 3), (1,) < (1, 0), 2 in (1, 2), (1, [2]) == (1, [2]))
attempt(lambda: (1,) + [2])
