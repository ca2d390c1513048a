a = {1, 2}
print(a <= {1, 2}, a < {1, 2}, a > {1}, a == frozenset(a), a.issubset(range(3)), a.issuperset([1, 1]), a.isdisjoint([3]), a.isdisjoint(a))
