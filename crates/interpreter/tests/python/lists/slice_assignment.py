def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = list(range(5))
items[1:3] = 'abc'
items[:0] = [9]
items[4:2] = (n for n in (7, 8))
print(items)
items[:] = items + items[:1]
items[2:] = items
print(items)
attempt(lambda: items.__setitem__(slice(0, 1), 5))
