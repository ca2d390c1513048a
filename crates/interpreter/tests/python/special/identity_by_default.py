def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class C: pass
a, b = C(), C()
d = {a: 1, b: 2}
print(a == a, a == b, a != b, d[a], d[b], C() in d, id(a) == id(a), id(a) == id(b), hash(a) == hash(a))
attempt(lambda: a < b)
