class Pages(dict):
    def __missing__(self, key): return -1
    def __setitem__(self, key, value): super().__setitem__(key, value * 2)
p = Pages(a=1)
p['b'] = 2
p.update(c=3)
print(p, p['z'], p.get('z'), 'z' in p, {**p}, isinstance(p, dict))
