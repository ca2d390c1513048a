def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def again(): raise
def f():
    try: 1 / 0
    except ZeroDivisionError:
        try: [][0]
        except IndexError: pass
        again()
attempt(lambda: f())
attempt(lambda: again())
