def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('a,b,,c'.split(','), ''.split(','), 'a,b,c'.split(',', 1), 'a,b,c'.rsplit(',', 1), 'aaa'.rsplit('aa'), 'a::b'.split(sep='::', maxsplit=0))
attempt(lambda: 'a'.split(''))
