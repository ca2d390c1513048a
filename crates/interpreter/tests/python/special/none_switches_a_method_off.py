def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class C(list):
    __iter__ = __reversed__ = None
attempt(lambda: iter(C()))
attempt(lambda: reversed(C()))
