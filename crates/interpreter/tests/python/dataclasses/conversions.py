from dataclasses import dataclass, asdict, astuple, replace, is_dataclass

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass
class P:
    x: int
@dataclass
class Line:
    points: list
    tags: dict
line = Line([P(1), P(2)], {'end': (P(3),)})
print(asdict(line), astuple(line), replace(line, tags={}), replace(line).points is line.points, is_dataclass(P), is_dataclass(1))
attempt(lambda: asdict(P))
attempt(lambda: replace(line, other=1))
