def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(int(2.9), int(-2.9), int(1e25), int(-0.0), int(False))
attempt(lambda: int(None))
attempt(lambda: int([1]))
