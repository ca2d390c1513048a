def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class P:
    def __init__(self, x): self.x = x
    def __eq__(self, other): return self.x == other.x if isinstance(other, P) else NotImplemented
print(P(1) == P(1), P(1) != P(1), P(1) == 1, 1 != P(1), P(1) in [P(0), P(1)], [P(1)] == [P(1)], [P(1), P(1)].count(P(1)), P.__hash__)
attempt(lambda: {P(1)})
