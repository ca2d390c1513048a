class Base:
    shared = 1
class Child(Base):
    def __init__(self): self.own = 2
    def method(self): pass
def public(value): return [name for name in dir(value) if not name.startswith('_')]
print(public(Child()), public(Child))
for kind in (list, tuple, dict, set, frozenset, str, bytes):
    print(public(kind))
