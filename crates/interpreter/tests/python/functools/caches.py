from functools import cache, lru_cache

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@cache
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
@lru_cache(maxsize=2)
def load(n): print('load', n)
class C:
    @lru_cache
    def m(self, x=0): print('m', x)
print(fib(80), fib.__name__)
for n in (1, 2, 1, 3, 2, 1): load(n)
load.cache_clear()
load(1)
c = C()
c.m(x=1); c.m(x=1); C().m(x=1)
attempt(lambda: load([]))
