def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Half:
    def __enter__(self): print('never')
def use(x):
    with x: pass
attempt(lambda: use(1))
attempt(lambda: use(Half()))
