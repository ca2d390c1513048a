class Key:
    def __init__(self, name): self.name = name
    def __hash__(self): return len(self.name)
    def __eq__(self, other): return self.name == other.name
    def __repr__(self): return self.name
table = dict([(Key('a'), 1), (Key('b'), 2), (Key('a'), 3)])
table.update({Key('b'): 4, Key('c'): 5})
print(table.pop(Key('a')), table.setdefault(Key('d'), 6), table.get(Key('c')), table | {Key('d'): 0})
