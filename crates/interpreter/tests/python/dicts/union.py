def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = alias = {'a': 1, 'b': 2}
print(table | {'a': 0, 'c': 3}, table)
table |= [('d', 4)]
print(alias)
attempt(lambda: table | [('d', 4)])
