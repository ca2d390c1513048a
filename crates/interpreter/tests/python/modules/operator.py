import operator as op
from collections import namedtuple
p = namedtuple('P', 'x y')(1, 2.5)
print(op.add(1, 2), op.floordiv(7, 2), op.neg(1), op.abs(-2), op.le(1, 1), op.not_([]), op.contains('ab', 'a'), op.iadd([1], [2]), op.xor(5, 1))
print(op.itemgetter(1)('ab'), op.itemgetter(1, 0)('ab'), op.attrgetter('x', 'y.real')(p), op.methodcaller('split', ',', maxsplit=1)('a,b,c'))
