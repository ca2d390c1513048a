def find(rows, wanted):
    for i, row in enumerate(rows):
        for j, x in enumerate(row):
            while True:
                if x == wanted: return i, j
                break
print([find([[1, 2], [3]], n) for n in (2, 3, 4)])
