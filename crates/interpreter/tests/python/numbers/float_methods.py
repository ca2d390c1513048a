def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print((2.0).is_integer(), (2.5).is_integer(), (0.75).as_integer_ratio(), (-8.0).as_integer_ratio(), (0.1).as_integer_ratio())
print((1.5).hex(), (-0.0).hex(), (5e-324).hex(), float.fromhex('0x1.8p1'), float.fromhex('-.4'), float.fromhex('0x1p-1074'))
attempt(lambda: float.fromhex('0x'))
