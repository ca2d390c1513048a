def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = []
print(items.append(1), items.extend('ab'), items.insert(0, 'first'))
items.insert(-1, 'before last')
items.insert(99, 'last')
items.insert(-99, 0)
items.extend(items)
print(items)
attempt(lambda: items.extend(1))
attempt(lambda: items.append(1, 2))
