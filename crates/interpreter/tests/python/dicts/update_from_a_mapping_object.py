class Squares:
    def keys(self): return iter([2, 3])
    def __getitem__(self, key):
        print('get', key)
        return key * key
print(dict(Squares(), more=1))
