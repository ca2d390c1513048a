def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class V:
    def __init__(self, n): self.n = n
    def __lt__(self, other): return self.n < getattr(other, 'n', other)
    def __repr__(self): return f'V{self.n}'
print(V(1) < V(2), V(1) > V(2), 3 > V(1), sorted([V(2), V(3), V(1)]), max(V(1), V(2)), (1, V(1)) < (1, V(2)))
attempt(lambda: V(1) <= V(2))
