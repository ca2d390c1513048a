def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = [10, 20, 30]
items[0] = 1
items[-1] += 5
del items[1]
print(items, items[-2], items[True])
attempt(lambda: items[2])
attempt(lambda: items[-3])
attempt(lambda: items['a'])
attempt(lambda: items[10 ** 30])
attempt(lambda: items.__setitem__(2, 0))
