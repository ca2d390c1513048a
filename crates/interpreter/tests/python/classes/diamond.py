class A:
    def __init__(self, **rest): print('A', rest)
class B(A):
    def __init__(self, b, **rest):
        print('B', b)
        super().__init__(**rest)
class C(A):
    def __init__(self, c, **rest):
        print('C', c)
        super().__init__(**rest)
class D(B, C): pass
D(b=1, c=2, z=3)
print([cls.__name__ for cls in D.mro()])
