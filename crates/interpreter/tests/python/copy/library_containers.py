import copy
from collections import deque, defaultdict, namedtuple
from dataclasses import dataclass
from enum import Enum
P = namedtuple('P', 'items')
E = Enum('E', 'A')
@dataclass(frozen=True, slots=True)
class F:
    items: list
inner = []
original = [deque([inner], 2), defaultdict(list, a=inner), P(inner), F(inner), E.A]
deep, shallow = copy.deepcopy(original), copy.copy(original[0])
inner.append(1)
shallow.append(2)
print(deep, original, shallow, deep[-1] is E.A, sep='\n')
