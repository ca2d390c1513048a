def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(f'{1234567:,} {-1234567:_} {123:,} {1234567.891:,.2f} {0xdeadbeef:_x} {1234:08,} {1234:09,} {1234:>8,} {1e10:,}')
attempt(lambda: format(1, ',x'))
attempt(lambda: format(1, ',_'))
