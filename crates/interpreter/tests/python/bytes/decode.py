def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(b'\xe4\xb8\xad'.decode(), b'\xe9'.decode('latin-1'), b'a\xffb'.decode('utf-8', 'replace'), b'a\xffb'.decode(errors='ignore'))
for data in (b'\xff', b'a\xe4\xb8', b'\xe4a'):
    attempt(lambda: data.decode())
attempt(lambda: b'\x80'.decode('ascii'))
