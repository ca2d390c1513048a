class Adder:
    def __init__(self, n): self.n = n
    def __call__(self, x, *, times=1): return x + self.n * times
add = Adder(2)
print(add(1), add(1, times=3), list(map(add, [1, 2])), callable(add), callable(Adder), callable(3), add.__call__(5))
