from collections import namedtuple

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

P = namedtuple('P', 'x y')
attempt(lambda: P(1))
attempt(lambda: P(1, 2, 3))
attempt(lambda: P(1, x=2))
attempt(lambda: P(1, 2, z=3))
attempt(lambda: setattr(P(1, 2), 'x', 0))
attempt(lambda: setattr(P(1, 2), 'z', 0))
attempt(lambda: P(1, 2)._replace(z=1))
attempt(lambda: P._make([1]))
attempt(lambda: namedtuple('P', 'a a'))
attempt(lambda: namedtuple('P', 'class'))
attempt(lambda: namedtuple('P', '_a'))
