def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def throw(x): raise x
def catch(x):
    try: 1 / 0
    except x: pass
attempt(lambda: throw(1))
attempt(lambda: throw(int))
attempt(lambda: throw(KeyError))
attempt(lambda: catch(1))
attempt(lambda: catch((KeyError, 'a')))
