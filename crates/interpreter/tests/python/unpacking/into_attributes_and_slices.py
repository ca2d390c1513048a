class C: pass
c, xs = C(), [0, 0, 0]
c.a, xs[1:], *c.rest = 1, [7], 2, 3
print(c.a, xs, c.rest)
for c.i, xs[0] in [(1, 2), (3, 4)]: pass
print(c.i, xs)
