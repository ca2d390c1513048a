class A: pass
class B(A): pass
for bases in ((A, B), (A, A), (bool,), (int, str), (1,)):
    try:
        class C(*bases): pass
    except TypeError:
        print('TypeError')
