class Pair(tuple):
    def __new__(cls, a, b): return super().__new__(cls, (a, b))
pair = Pair(1, 2)
print(pair, pair[1], pair + (3,), '%s-%s' % pair, {(1, 2): 'found'}[pair], isinstance(pair, tuple))
