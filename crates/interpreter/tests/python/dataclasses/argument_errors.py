from dataclasses import dataclass

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass
class P:
    a: int
    b: int
    c: int = 0
attempt(lambda: P())
attempt(lambda: P(1))
attempt(lambda: P(1, 2, 3, 4))
attempt(lambda: P(1, 2, a=1))
attempt(lambda: P(1, 2, z=1))
