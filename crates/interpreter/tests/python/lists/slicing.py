items = list(range(6))
print(items[1:4], items[::-2], items[-2:], items[4:2], items[4:2:-1], items[:99], items[::10 ** 30], items[:] is items)
