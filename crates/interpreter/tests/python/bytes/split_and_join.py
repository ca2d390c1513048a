def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(b' a\xa0b c '.split(), b'a,b'.split(b','), b'a\nb\x0bc\r\n'.splitlines(), b'a=b'.partition(b'='), b'-'.join([b'a', b'\xff']), b' a\x85'.strip())
attempt(lambda: b''.join(['a']))
attempt(lambda: b'a'.split(','))
