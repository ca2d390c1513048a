def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(int('12'), int(' -7\n'), int('+0_1'), int('１２'), int(b'34'), int('9' * 30), int())
for text in ('', '1.5', '1__0', '_1', '1_', '- 1', '0x10', '1 2', '+-1'):
    attempt(lambda: int(text))
