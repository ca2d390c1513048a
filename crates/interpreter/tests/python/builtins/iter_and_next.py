def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


items = iter([1, 2])
print(iter(items) is items, next(items), items.__next__(), next(items, 'end'), next((n for n in []), 'empty'))
attempt(lambda: next(items))
attempt(lambda: next([1]))
attempt(lambda: iter(1))
