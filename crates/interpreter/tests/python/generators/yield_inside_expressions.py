def g():
    print([(yield 1), (yield 2)], {(yield 3): (yield 4)}, (yield 5) + (yield 6))
it = g()
n = next(it)
try:
    while True: n = it.send(n * 10)
except StopIteration:
    print((lambda: (yield 7))().send(None))
