def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f(a, b, /, c): return a, b, c
attempt(lambda: f(1, 2, c=3))
attempt(lambda: f(1, b=2, c=3))
attempt(lambda: f(a=1, b=2, c=3))
