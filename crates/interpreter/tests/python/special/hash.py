class Key:
    def __init__(self, n): self.n = n
    def __hash__(self): return self.n % 2
    def __eq__(self, other): return self.n == other.n
d = {Key(n): n for n in range(5)}
d[Key(2)] = 'two'
del d[Key(0)]
print(list(d.values()), Key(3) in d, Key(7) in d, len({Key(1), Key(1), Key(3)}), hash(Key(3)))
