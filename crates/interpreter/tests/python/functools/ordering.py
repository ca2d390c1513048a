from functools import total_ordering, cmp_to_key
import operator

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

for name in ('lt', 'le', 'gt', 'ge'):
    class V:
        def __init__(self, n): self.n = n
        def __eq__(self, other): return self.n == other.n
    setattr(V, f'__{name}__', lambda a, b: getattr(operator, name)(a.n, b.n))
    total_ordering(V)
    print([(V(1) < V(n), V(1) <= V(n), V(1) > V(n), V(1) >= V(n)) for n in range(3)])
print(sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))
attempt(lambda: total_ordering(type('C', (), {})))
