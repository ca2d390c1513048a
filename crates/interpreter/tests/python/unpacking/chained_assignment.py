a = b = []
a.append(1)
x, y = pair = 1, 2
d = {}
d['k'] = d['j'] = n = 5
print(b, x, y, pair, d, n)
