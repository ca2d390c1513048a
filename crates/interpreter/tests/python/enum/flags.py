from enum import Flag, IntFlag, auto

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Mode(Flag):
    R = auto()
    W = auto()
    X = auto()
    RW = R | W
class Bits(IntFlag):
    P = 1
    D = 4
m = Mode.R | Mode.X
print(m, repr(m), Mode.R | Mode.W, Mode.R in m, m & Mode.W, repr(Mode(0)), bool(m & Mode.W), ~m, list(m), list(Mode), m == Mode(5), len(m))
print(Bits.P | Bits.D, repr(Bits.P | 4), repr(Bits.P | 8), repr(~Bits.P), 5 & Bits.D, Bits.D + 1)
attempt(lambda: Mode.R | 1)
Wide = Flag('Wide', {'A': 1, 'PAIR': 6})
print(repr(Wide.A | Wide.PAIR), repr(~Wide.A))
