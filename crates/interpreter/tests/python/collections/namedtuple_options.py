from collections import namedtuple
P = namedtuple('P', ['a', 'b', 'count'], defaults=[2, 3])
class Q(P):
    def total(self): return sum(self)
print(P(1), P(1, count=0), P._field_defaults, Q(1), Q(1).total(), namedtuple('R', 'a def a _b', rename=True)._fields)
