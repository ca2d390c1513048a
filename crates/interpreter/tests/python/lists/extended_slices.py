def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = list(range(8))
items[::2] = 'abcd'
items[::-1] = items
print(items)
del items[::-3]
del items[1:2]
print(items)
attempt(lambda: items.__setitem__(slice(None, None, 2), [1]))
