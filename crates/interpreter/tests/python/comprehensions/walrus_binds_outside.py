def f():
    total = 0
    sums = [total := total + x for x in range(4)]
    found = any((last := x) > 1 for x in range(9))
    return sums, total, found, last
print(f(), [y for x in range(4) if (y := x * 2) > 2], y)
