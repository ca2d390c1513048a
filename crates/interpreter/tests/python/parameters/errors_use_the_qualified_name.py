def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Lock:
    def acquire(self): pass
    def release(): pass
def outer():
    def inner(x): pass
    return inner
attempt(lambda: Lock().acquire(1))
attempt(lambda: Lock().release())
attempt(lambda: Lock.acquire())
attempt(lambda: outer()())
attempt(lambda: (lambda x: x)())
