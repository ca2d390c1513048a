from collections.abc import Sequence, MutableSet
class Letters(Sequence):
    def __len__(self): return 3
    def __getitem__(self, i): return 'aba'[i]
class Few(MutableSet):
    def __init__(self, items=()): self.items = list(dict.fromkeys(items))
    def __contains__(self, x): return x in self.items
    def __iter__(self): return iter(self.items)
    def __len__(self): return len(self.items)
    def add(self, x): self.items += [x] * (x not in self)
    def discard(self, x): self.items = [y for y in self if y != x]
print(list(Letters()), Letters().index('a', 1), Letters().count('a'), 'b' in Letters())
f = Few('abc')
f -= 'a'
f |= 'z'
print(list(f), list(f & 'bz'), list(f ^ Few('cq')), f <= Few('bczy'), f == {'b', 'c', 'z'}, f.pop())
