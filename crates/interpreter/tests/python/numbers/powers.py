def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(2 ** -2, 2.0 ** 3, 4 ** 0.5, (-8.0) ** 3, 1 ** 10 ** 30, (-1) ** (10 ** 30 + 1), 0 ** 10 ** 30, pow(base=2, exp=5))
attempt(lambda: 10.0 ** 400)
attempt(lambda: 'a' ** 2)
