import math, itertools as it
from math import floor as down, pi
from operator import *
import collections.abc
from collections import abc
def f():
    import string
    from functools import reduce
    return reduce(add, string.digits[:3])
print(math.ceil(pi), down(pi), next(it.count(3)), f(), abc is collections.abc, math.__name__, __name__)
