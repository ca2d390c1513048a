def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(b'a' + b'b', b'ab' * 2, b'a' < b'b', b'a' == 'a', 97 in b'a', b'bc' in b'abc')
attempt(lambda: b'a' + 'b')
attempt(lambda: 'a' in b'a')
attempt(lambda: 256 in b'a')
