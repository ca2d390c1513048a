def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class C: pass
c, xs, d = C(), list(range(6)), {'a': 1, 'b': 2}
c.x = a = b = 1
del c.x, xs[0], xs[::2], d['a'], (a, b)
print(vars(c), xs, d)
def twice():
    v = 1
    del v
    del v
attempt(lambda: twice())
attempt(lambda: a)
