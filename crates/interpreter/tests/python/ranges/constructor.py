def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(range(3), range(1, 4), range(9, 0, -3), list(range(9, 0, -3)), list(range(3, 1)), range(True), range(1, 9, 2).step)
attempt(lambda: range(1, 2, 0))
attempt(lambda: range(1.0))
attempt(lambda: range())
