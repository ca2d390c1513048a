def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(['a' + 'b', 'ab' * 3, 2 * '中', 'a' * 0, 'a' * -1, 'a' * True, '' * 10 ** 12])
attempt(lambda: 'a' + 1)
attempt(lambda: 'a' * 'b')
attempt(lambda: 'a' * 2.0)
