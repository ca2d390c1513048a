def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = {'a': 1, 'b': 2}
print(table.pop('a'), table.pop('a', None), table.popitem(), table)
attempt(lambda: table.pop('a'))
attempt(lambda: table.popitem())
