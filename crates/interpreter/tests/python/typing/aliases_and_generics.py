from typing import Any, Callable, Dict, Generic, List, NewType, Optional, TypeVar, Union, cast, Literal, Deque, TYPE_CHECKING
T = TypeVar('T')
Table = Dict[str, List[Optional['Box']]]
Handler = Optional[Callable[[int, Any], None]] | Literal['a']
Pid = NewType('Pid', int)
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
class IntBox(Box[int]): pass
print(T, Box[int](1).item, IntBox(2).item, Pid(3), cast(str, 4), isinstance(1, Union[int, str]), isinstance([], List), Deque[int]([1]), TYPE_CHECKING)
