def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


attempt(lambda: list.append(3, 4))
attempt(lambda: list.append())
attempt(lambda: str.upper(b'a'))
attempt(lambda: dict.get([], 1))
