def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print([1] + [2], [0] * 3, 2 * [1, 2], [1] * -1, [1, 2] < [1, 3], [1] < [1, 0], [1] == [1.0], [1] == (1,))
attempt(lambda: [1] + (2,))
attempt(lambda: [1] * [2])
attempt(lambda: [1] < ['a'])
