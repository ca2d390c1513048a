(a, b), [c, (d, e)] = 'xy', (1, range(2))
print(a, b, c, d, e)
() = []
[x] = {'only': 1}
print(x)
