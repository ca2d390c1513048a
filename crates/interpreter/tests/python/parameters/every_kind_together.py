def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    print(a, b, c, rest, d, e, more)
f(1, d=4)
f(1, 2, 3, 4, 5, d=6, z=7, e=8)
f(1, c=9, d=0, a='again', b='too')
