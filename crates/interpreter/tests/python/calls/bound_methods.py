class C:
    def m(self): return self
a, b = C(), C()
m = a.m
print(m() is a, m.__self__ is a, m.__func__ is C.m, m == a.m, m == b.m, m.__name__, C.m(b) is b)
items = []
push = items.append
push(1)
list.append(items, 2)
print(items)
