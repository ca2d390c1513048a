from enum import Enum, Flag, StrEnum, auto


class State(Enum):
    a = b = auto()
    c = auto()
    d = auto(), 'x'
    e = auto(), auto()
    f = auto(10)
    g = auto()


class Mode(Flag):
    read = look = auto()
    write = auto()


class Word(StrEnum):
    ONE = UNO = auto()


class Mixed(Enum):
    a = 'text'
    b = auto()
    c = auto()


for kind in (State, Mode, Word, Mixed):
    print(list(kind), list(kind.__members__))
print(State.a is State.b)

try:
    class Late(Enum):
        a = auto()

        def _generate_next_value_(name, start, count, values):
            return name
except TypeError as error:
    print(error)
