def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


attempt(lambda: 1 + 'a')
attempt(lambda: None - 1)
attempt(lambda: -'a')
attempt(lambda: ~1.5)
attempt(lambda: abs('a'))
attempt(lambda: divmod('a', 1))
attempt(lambda: 1 @ 2)
