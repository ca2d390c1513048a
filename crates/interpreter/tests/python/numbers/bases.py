def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(bin(10), bin(-1), oct(64), hex(255), hex(-2 ** 70), bin(0), hex(True))
attempt(lambda: hex(1.0))
