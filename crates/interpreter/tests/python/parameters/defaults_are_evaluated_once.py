def add(item, into=[]):
    into.append(item)
    return into
print(add(1), add(2), add(3, []), add(4))
n = 1
def f(x=n): return x
n = 2
print(f())
