def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = ['a', 1, 'a', True, 1.0]
print(items.index('a'), items.index('a', 1), items.index(1, -2), items.count(1), items.count('b'))
attempt(lambda: items.index('a', 1, 2))
