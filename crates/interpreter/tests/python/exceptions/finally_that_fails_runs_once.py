def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f():
    try:
        try:
            return 1
        except KeyError:
            print('never')
        finally:
            print('finally')
            raise KeyError('late')
    except KeyError as error:
        return error
attempt(lambda: f())
