items = [1, [2], 3]
copy = items.copy()
items.reverse()
print(items, copy, copy[1] is items[1], list(copy) is copy)
items.clear()
print(items, copy)
