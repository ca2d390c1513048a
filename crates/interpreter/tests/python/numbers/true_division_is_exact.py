def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(1 / 3, 10 ** 30 / 10 ** 29, (2 ** 53 + 1) / 1, 10 ** 400 / 10 ** 399, 1 / 10 ** 320, -1 / 10 ** 400, 0 / -5)
attempt(lambda: 10 ** 400 / 3)
attempt(lambda: 10 ** 400 * 1.0)
