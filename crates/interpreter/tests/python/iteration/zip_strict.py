def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

attempt(lambda: list(zip('ab', 'cd', strict=True)))
attempt(lambda: list(zip('ab', 'c', strict=True)))
attempt(lambda: list(zip('a', 'cd', strict=True)))
attempt(lambda: list(zip('a', 'b', '', strict=True)))
attempt(lambda: list(zip('a', 'b', 'cd', strict=True)))
attempt(lambda: list(zip(strict=True)))
