def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def check(x): assert x
def explain(x): assert x, print('evaluated') or ('why', x)
attempt(lambda: check(0))
attempt(lambda: explain(1))
attempt(lambda: explain([]))
