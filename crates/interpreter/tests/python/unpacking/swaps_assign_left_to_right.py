xs = [1, 0, 2]
i = 0
i, xs[i] = 2, 9
print(i, xs)
xs[0], xs[1] = xs[1], xs[0]
a, a = 1, 2
print(xs, a)
