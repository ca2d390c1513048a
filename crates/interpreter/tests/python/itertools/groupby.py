from itertools import groupby
print([(k, ''.join(g)) for k, g in groupby('aabccca')], [k for k, _ in groupby([1, 3, 2, 5], key=lambda x: x % 2)])
print([list(g) for _, g in list(groupby('aab'))], list(groupby([])))
