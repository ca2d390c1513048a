def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print((1, 2, 1).count(1), (1, 2, 1).index(1, 1), tuple('ab'), tuple(), tuple({1: 2}), tuple(n for n in range(2)))
attempt(lambda: (1,).index(2))
attempt(lambda: tuple(1))
