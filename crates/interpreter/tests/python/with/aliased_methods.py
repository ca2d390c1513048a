class Lock:
    def acquire(self): print('acquire')
    def release(self, *details): print('release')
    __enter__, __exit__ = acquire, release
def g():
    with Lock():
        yield 1
        yield 2
for x in g(): print(x)
