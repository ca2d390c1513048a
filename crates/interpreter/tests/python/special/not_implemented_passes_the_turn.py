def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class A:
    def __add__(self, other):
        print('A add')
        return NotImplemented
    def __radd__(self, other): return 'A radd'
class B:
    def __radd__(self, other): return 'B radd'
class Child(A):
    def __radd__(self, other): return 'child first'
attempt(lambda: A() + B())
attempt(lambda: A() + A())
attempt(lambda: A() + Child())
attempt(lambda: A() + 1)
class Heir(A): pass
attempt(lambda: A() + Heir())
