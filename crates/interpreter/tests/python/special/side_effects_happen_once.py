class Loud:
    def __init__(self, n): self.n = n
    def __eq__(self, other):
        print('eq', self.n, other.n)
        return self.n == other.n
    def __repr__(self):
        print('repr', self.n)
        return str(self.n)
xs = [Loud(1), Loud(2), Loud(3)]
xs.remove(Loud(2))
print(xs, xs == [Loud(1), Loud(4)])
