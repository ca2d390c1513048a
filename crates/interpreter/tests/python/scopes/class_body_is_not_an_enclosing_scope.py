x = 'global'
class C:
    x = 'class'
    direct = x
    first_iterable = [c for c in x]
    inner = [x for _ in range(1)]
    def method(self): return x
print(C.direct, C.first_iterable, C.inner, C().method())
