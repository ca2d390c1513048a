from dataclasses import dataclass

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass(eq=False)
class Identity:
    n: int
    def __repr__(self): return 'own'
@dataclass(slots=True, kw_only=True, unsafe_hash=True)
class Tight:
    n: int = 0
print(Identity(1), Identity(1) == Identity(1), len({Identity(1), Identity(1)}), len({Tight(), Tight(n=0)}))
attempt(lambda: Tight(1))
attempt(lambda: setattr(Tight(), 'other', 1))
