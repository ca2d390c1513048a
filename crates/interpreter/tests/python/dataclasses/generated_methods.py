from dataclasses import dataclass

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass
class Page:
    number: int
    dirty: bool = False
    kind = 'not a field'
p = Page(1)
p.dirty = True
print(p, p == Page(dirty=True, number=1), p != Page(1), p == (1, True), Page.dirty, vars(p))
attempt(lambda: {p})
attempt(lambda: p < p)
match p:
    case Page(n, True): print(n)
