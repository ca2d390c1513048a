class C:
    @classmethod
    def make(cls, *args): return cls.__name__, args
    @staticmethod
    def add(a, b): return a + b
    early = add(1, 2)
class D(C): pass
print(C.make(1), D.make(), D().make(2), C.add(1, 2), D().add(3, 4), C.early)
