def f():
    n = 0
    class C:
        nonlocal n
        global g
        n = g = 5
        temporary = 1
        del temporary
        for i in range(2): pass
    return n, hasattr(C, 'n'), hasattr(C, 'temporary'), C.i
print(f(), g)
