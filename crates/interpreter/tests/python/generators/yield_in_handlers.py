def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def g():
    try:
        raise KeyError('mine')
    except KeyError:
        yield 1
        raise
    finally:
        yield 2
it = g()
next(it)
try:
    raise ValueError('theirs')
except ValueError:
    attempt(lambda: next(it))
    attempt(lambda: next(it))
