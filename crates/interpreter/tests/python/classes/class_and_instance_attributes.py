def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class C:
    count = 0
    shared = []
a, b = C(), C()
a.count += 1
a.shared.append(1)
C.count = 5
print(a.count, b.count, b.shared, vars(a), vars(b))
del a.count
print(a.count)
attempt(lambda: delattr(a, 'count'))
attempt(lambda: a.nothing)
attempt(lambda: C.nothing)
