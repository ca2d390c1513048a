def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class P:
    __match_args__ = ('x',)
    x = 1
def too_many():
    match P():
        case P(1, 2): pass
def twice():
    match P():
        case P(1, x=1): pass
def no_class():
    match 1:
        case len(): pass
attempt(lambda: too_many())
attempt(lambda: twice())
attempt(lambda: no_class())
