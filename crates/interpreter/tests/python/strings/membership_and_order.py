def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('b' in 'abc', 'bc' in 'abc', '' in '', 'ac' in 'abc', 'a' < 'b', 'Z' < 'a', 'ab' < 'abc', '\uffff' < '😀')
attempt(lambda: 1 in 'abc')
