from enum import Enum, StrEnum, auto
class A(Enum):
    X = auto()
    Y = 10
    Z = auto()
class S(StrEnum):
    READ = auto()
print(list(A), list(Enum('B', 'P Q')), list(Enum('C', ['P', 'Q'], start=0)), list(Enum('D', [('P', 'p')])), S.READ, [S.READ], S.READ == 'read')
