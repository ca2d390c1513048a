from collections.abc import MutableMapping

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Table(MutableMapping):
    def __init__(self): self.data = {}
    def __getitem__(self, key): return self.data[key]
    def __setitem__(self, key, value): self.data[key] = value
    def __delitem__(self, key): del self.data[key]
    def __iter__(self): return iter(self.data)
    def __len__(self): return len(self.data)
t = Table()
t.update({'a': 1}, b=2, c=3)
print(t.pop('a'), t.get('a'), list(t.values()), ('b', 2) in t.items(), t == {'b': 2, 'c': 3}, t.popitem())
match t:
    case {'c': c}: print(c)
attempt(lambda: MutableMapping())
