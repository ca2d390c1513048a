def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(pow(2, 100, 7), pow(-2, 3, 5), pow(2, 3, -5), pow(3, -1, 7), pow(5, 0, 1), pow(7, 2 ** 127, 2 ** 89 - 1))
attempt(lambda: pow(2, -1, 4))
attempt(lambda: pow(2, 3, 0))
attempt(lambda: pow(2.0, 3, 5))
