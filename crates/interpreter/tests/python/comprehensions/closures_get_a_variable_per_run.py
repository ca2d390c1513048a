def make(n): return [lambda: i for i in range(n)]
rows = [[lambda: (i, j) for j in range(i + 1)] for i in range(2)]
print(make(2)[0](), make(5)[0](), [f() for row in rows for f in row])
