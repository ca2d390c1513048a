class Point:
    x = 3
    @property
    def y(self): return [4, 5]
print('{0.x} {0.y[1]} {d[key]} {d[0]} {d[a:b]}'.format(Point(), d={'key': 1, 0: 2, 'a:b': 3}))
