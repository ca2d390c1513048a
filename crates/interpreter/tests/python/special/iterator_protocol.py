def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Countdown:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if not self.n: raise StopIteration
        self.n -= 1
        return self.n
class Bad:
    def __iter__(self): return []
a, *b = Countdown(3)
print(list(Countdown(3)), a, b, 1 in Countdown(3), next(Countdown(0), 'end'), [x for x in Countdown(2)])
attempt(lambda: iter(Bad()))
attempt(lambda: next([]))
