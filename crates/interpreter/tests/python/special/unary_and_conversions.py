class N:
    def __neg__(self): return 'neg'
    def __pos__(self): return 'pos'
    def __invert__(self): return 'invert'
    def __abs__(self): return 'abs'
    def __int__(self): return 1
    def __float__(self): return 2.5
    def __index__(self): return 2
    def __round__(self, digits=None): return digits
n = N()
print(-n, +n, ~n, abs(n), int(n), float(n), 'abc'[n], [1, 2, 3][:n], list(range(n)), hex(n), round(n), round(n, 3), 'a' * n)
