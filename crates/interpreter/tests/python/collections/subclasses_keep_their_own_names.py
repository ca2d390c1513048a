from abc import ABC
from collections import deque
class Ready(deque):
    def __init__(self): self._items = self._maxlen = 'mine'
class Tree(ABC):
    _children = _registered = 'mine'
ready = Ready()
ready.append(1)
print(ready, ready._items, isinstance(ready, Tree), Tree._children)
