x = 'global'
def f(x, y):
    class C:
        a = y
        b = x
        x = 'class'
        def m(self): return x, y
    return C
C = f('local', 'why')
print(C.a, C.b, C.x, C().m())
