def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class A:
    def m(self): return 'A'
    @classmethod
    def make(cls): return cls.__name__
    @property
    def p(self): return 1
class B(A):
    def m(self): return 'B' + super().m() + super(B, self).m()
    @classmethod
    def make(cls): return 'via ' + super().make()
    @property
    def p(self): return super().p + 1
    def own(self): return __class__.__name__
    def absent(self): return super().absent()
class C(B): pass
print(C().m(), C.make(), C().make(), C().p, C().own(), super(B, C()).m())
attempt(lambda: C().absent())
