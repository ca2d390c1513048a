def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(bytes(), bytes(3), bytes([104, 105]), bytes(range(3)), bytes('中', 'utf-8'), bytes(b'a'), bytes(n for n in (1, 2)))
for source in ('a', [256], ['a'], -1, 1.5):
    attempt(lambda: bytes(source))
