class V:
    def __init__(self, n): self.n = n
    def __lt__(self, other):
        print(f'{self.n}<{other.n}', end=' ')
        return self.n < other.n
for numbers in ([1, 2, 3], [3, 2, 1, 2], [2, 5, 1, 4, 3, 2, 0], [1]):
    for reverse in (False, True):
        print([v.n for v in sorted(map(V, numbers), reverse=reverse)])
