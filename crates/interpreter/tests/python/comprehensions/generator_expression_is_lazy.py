def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def source():
    print('outermost iterable')
    return [1, 2]
factor = 1
g = (x * factor for x in source())
print('made')
factor = 10
print(next(g), list(g), list(g))
attempt(lambda: (x for x in 5))
