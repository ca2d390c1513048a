def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('abc'.translate(str.maketrans('ab', 'xy', 'c')), 'abc'.translate({97: 'AA', 98: None, 99: 100}), str.maketrans({'a': 'b', 5: None}))
attempt(lambda: str.maketrans('ab', 'c'))
attempt(lambda: 'a'.translate({97: 1.5}))
