def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(b'\x01\xab\xff'.hex(), b'abc'.hex(':'), b'abc'.hex(' ', 2), b'abc'.hex(' ', -2), bytes.fromhex('01 aB ff'))
attempt(lambda: bytes.fromhex('1'))
attempt(lambda: bytes.fromhex('zz'))
