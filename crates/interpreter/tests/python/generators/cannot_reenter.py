def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def g(): yield next(it)
it = g()
attempt(lambda: next(it))
attempt(lambda: next(it, 'finished'))
