class Counted:
    def __init__(self, f): self.f, self.calls = f, 0
    def __call__(self, n):
        self.calls += 1
        return self.f(n)
@Counted
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(7), fib.calls)
