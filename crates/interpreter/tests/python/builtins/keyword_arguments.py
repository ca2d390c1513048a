def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('a b c'.split(maxsplit=1), int('11', base=2), round(ndigits=1, number=0.25))
attempt(lambda: 'a'.split(by=','))
attempt(lambda: 'a'.split(',', sep=','))
attempt(lambda: len(obj=[]))
attempt(lambda: round(ndigits=1))
