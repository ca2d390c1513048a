def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f(a, *, b, c=3): return a, b, c
attempt(lambda: f(1, b=2))
attempt(lambda: f(c=0, b=1, a=2))
attempt(lambda: f(1))
attempt(lambda: f(1, 2))
attempt(lambda: f(1, 2, b=3))
