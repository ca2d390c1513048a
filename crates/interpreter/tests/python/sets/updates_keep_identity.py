a = alias = {1, 2}
a |= {3, 4}
a &= {2, 3, 4}
a -= {2}
a ^= {4, 5}
print(alias)
a.update([1], [2])
a.intersection_update([1, 2, 3])
a.difference_update([1])
a.symmetric_difference_update([3, 4])
print(alias)
a -= a
print(alias)
