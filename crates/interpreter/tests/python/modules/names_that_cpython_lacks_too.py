import collections
import math

for subject in (math, collections.deque, collections.deque(), 1, int, len):
    print(hasattr(subject, 'nothing'), getattr(subject, '__nothing__', 'default'))
try:
    math.nothing
except AttributeError as error:
    print(error)
try:
    from math import nothing
except ImportError as error:
    print(error.name, str(error).split(' (')[0])
