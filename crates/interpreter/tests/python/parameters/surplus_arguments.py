def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def none(): pass
def one(a): pass
def some(a, b=1): pass
attempt(lambda: none(1))
attempt(lambda: none(1, 2))
attempt(lambda: one(1, 2))
attempt(lambda: some(1, 2, 3))
attempt(lambda: one(1, a=2))
attempt(lambda: one(b=2))
