def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(int('ff', 16), int('0xFF', 16), int('-0b101', 0), int('0o17', 0), int('z', base=36), int('0b1', 16), int('0x_f', 0), int('00', 0))
attempt(lambda: int('010', 0))
attempt(lambda: int('2', 2))
attempt(lambda: int('1', 1))
attempt(lambda: int(1, 10))
