a, b = {1: 'x', 2: 'y'}, {2: 'y', 3: 'z'}
print(a.keys() & b.keys(), a.keys() | [4], a.keys() - b, a.keys() ^ b.keys(), a.items() & b.items(), [1, 5] - a.keys())
print(a.keys() == {1, 2}, a.keys() <= {1, 2, 3}, a.keys().isdisjoint([3]))
