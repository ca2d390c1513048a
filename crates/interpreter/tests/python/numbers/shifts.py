def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(1 << 70, -5 >> 1, 5 >> 100, -5 >> 10 ** 30, 0 << 10 ** 30, True << 2)
attempt(lambda: 1 << -1)
attempt(lambda: 1.0 << 1)
