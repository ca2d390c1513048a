a, *b = range(4)
*c, d = 'abc'
e, *f, g = 1, 2
*h, = iter([1, 2])
print(a, b, c, d, e, f, g, h)
for first, *rest in [(1,), (1, 2, 3)]:
    print(first, rest)
