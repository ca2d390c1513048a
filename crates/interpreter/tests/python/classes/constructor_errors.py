def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Empty: pass
class Wrong:
    def __init__(self): return 1
class Needs:
    def __init__(self, x): pass
attempt(lambda: Empty(1))
attempt(lambda: Empty(x=1))
attempt(lambda: Wrong())
attempt(lambda: Needs())
attempt(lambda: object(1))
