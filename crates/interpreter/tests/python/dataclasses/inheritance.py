from dataclasses import dataclass
@dataclass
class A:
    x: int = 1
    y: int = 2
@dataclass
class B(A):
    z: int = 3
    x: int = 9
class C(B):
    def __init__(self): super().__init__(z=0)
print(B(), B(4, 5, 6), C(), A() == B(1, 2))
