class Weak:
    def __get__(self, instance, owner): return 'weak'
class Strong(Weak):
    def __set__(self, instance, value): pass
class C:
    a, b = Weak(), Strong()
c = C()
c.__dict__.update(a=1, b=2)
c.own = Weak()
print(c.a, c.b, type(c.own).__name__)
