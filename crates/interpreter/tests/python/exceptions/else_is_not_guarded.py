def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f():
    try: pass
    except KeyError: print('never')
    else: raise KeyError('from else')
    finally: print('finally')
attempt(lambda: f())
