def g():
    yield 1
    return 2, 3
it = g()
next(it)
for _ in range(2):
    try:
        next(it)
    except StopIteration as stop:
        print(stop.value, stop.args)
