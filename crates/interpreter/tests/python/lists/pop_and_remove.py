def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = [1, 2, 3, 2, 5]
print(items.pop(), items.pop(0), items.remove(2.0), items)
attempt(lambda: items.pop(5))
attempt(lambda: items.remove(9))
attempt(lambda: [].pop())
