from dataclasses import dataclass, field

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def mutable():
    @dataclass
    class C: items: list = []
def order():
    @dataclass
    class C:
        a: int = 1
        b: int
def bare():
    @dataclass
    class C: a = field()
attempt(lambda: mutable())
attempt(lambda: order())
attempt(lambda: bare())
