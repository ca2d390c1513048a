def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

x = 1
def define():
    class C:
        del x
attempt(lambda: define())
