def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

error = 1
try:
    1 / 0
except ZeroDivisionError as error:
    pass
attempt(lambda: error)
def f():
    for _ in range(1):
        try:
            raise KeyError
        except KeyError as e:
            break
    return e
attempt(lambda: f())
