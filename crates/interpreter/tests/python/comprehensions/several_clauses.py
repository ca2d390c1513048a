print([(x, y) for x in range(4) if x if x != 2 for y in range(x) if y != 1])
print([[y * x for y in range(x)] for x in range(4)], [x for x in [[1], [2, 3]] for x in x])
