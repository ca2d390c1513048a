def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Guarded:
    def __setattr__(self, name, value): object.__setattr__(self, name, value * 2)
    def __eq__(self, other): return super().__eq__(other)
    __hash__ = object.__hash__
class Greedy:
    def __init__(self, x): super().__init__(x)
g = Guarded()
g.x = 2
print(g.__dict__, object.__getattribute__(g, 'x'), g == g, g != Guarded(), len({g, g}), object() == object())
attempt(lambda: Greedy(1))
