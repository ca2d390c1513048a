def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(ord('a'), ord('中'), ord('😀'), ord(b'a'), chr(97), chr(0x4e2d), ascii(chr(0x10ffff)))
attempt(lambda: ord('ab'))
attempt(lambda: ord(1))
attempt(lambda: chr(-1))
attempt(lambda: chr('a'))
