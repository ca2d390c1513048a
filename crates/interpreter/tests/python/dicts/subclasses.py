class Lengths(dict):
    def __missing__(self, key):
        self[key] = len(key)
        return self[key]
    def __setitem__(self, key, value): super().__setitem__(key, value * 10)
table = Lengths(a=1)
print(table['abc'], table.get('zz'), 'zz' in table, table, Lengths.fromkeys('x', 2), type(Lengths.fromkeys('')).__name__)
