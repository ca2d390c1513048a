from contextlib import contextmanager

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@contextmanager
def times(n): yield from range(n)
def use(n):
    with times(n): pass
attempt(lambda: use(0))
attempt(lambda: use(2))
