def g(): yield from (3, 1, 2)
print(sum(g()), min(g()), sorted(g()), tuple(g()), dict(zip(g(), g())), '-'.join(map(str, g())), set(g()) == {1, 2, 3}, bytes(g()))
xs = [0]
xs += g()
xs[:1] = g()
print(xs)
