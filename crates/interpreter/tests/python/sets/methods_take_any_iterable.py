a = {1, 2, 3}
print(a.union([4], (5,)), a.intersection(range(3), [2]), a.difference([1], iter([2])), a.symmetric_difference([3, 4, 4]), a.union(), a.copy() is a)
