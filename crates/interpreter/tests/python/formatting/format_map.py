def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Default(dict):
    def __missing__(self, key): return key.upper()
print('{a} {b}'.format_map(Default(a=1)))
attempt(lambda: '{}'.format_map({}))
