class Id:
    def __init__(self, n): self.n = n
    def __hash__(self): return self.n % 2
    def __eq__(self, other): return self.n == other.n
def numbers(members): return sorted(member.n for member in members)
a, b = set(map(Id, [1, 2, 3, 3])), {Id(3), Id(4)}
print(numbers(a | b), numbers(a & b), numbers(a - b), numbers(a ^ b))
a ^= b
a.update([Id(1), Id(5), Id(7)])
print(numbers(a), a.issuperset([Id(5)]))
