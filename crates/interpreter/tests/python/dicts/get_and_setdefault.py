def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = {'a': None}
print(table.get('a', 1), table.get('b'), table.get('b', 2), table.setdefault('a', 3), table.setdefault('c'), table)
table.setdefault('d', []).append(1)
print(table)
attempt(lambda: table.get())
attempt(lambda: table.get('a', default=1))
