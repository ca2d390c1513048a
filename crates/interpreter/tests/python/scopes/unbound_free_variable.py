def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f():
    def g(): return x
    attempt(lambda: g())
    x = 1
    attempt(lambda: g())
    del x
    attempt(lambda: g())
f()
