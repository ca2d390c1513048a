def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = {'a': 1}
keys, values, items = table.keys(), table.values(), table.items()
table['b'] = 2
print(keys, values, items, len(items), 'b' in keys, 2 in values, ('b', 2) in items, ('b', 3) in items, 'b' in items)
attempt(lambda: keys[0])
