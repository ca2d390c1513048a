def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

m = map(int, ['1', 'x', '3'])
attempt(lambda: next(m))
attempt(lambda: next(m))
attempt(lambda: next(m))
print(list(map(next, [iter([1]), iter([]), iter([2])])))
