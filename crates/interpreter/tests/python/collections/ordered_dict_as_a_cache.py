from collections import OrderedDict
class Cache(OrderedDict):
    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > 2: self.popitem(last=False)
c = Cache(a=1, b=2, c=3)
c['b'] = 4
c.update(d=5)
c.setdefault('e', 6)
print(c)
