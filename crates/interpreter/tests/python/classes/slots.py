def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class P:
    __slots__ = ('x', 'y')
class Q(P): pass
p, q = P(), Q()
p.x = q.z = 1
print(p.x, q.z)
attempt(lambda: p.y)
attempt(lambda: setattr(p, 'z', 1))
attempt(lambda: setattr(p, 'max', 1))
