import _arguments
import _mappings


class deque:
    # Its state is its items and its bound, so two that hold the same are the same however they came about.
    __pattern__ = 'sequence'
    __hash__ = None
    __maxlen = None

    def __new__(cls, /, *args: object, **keywords: object) -> deque:
        self = object.__new__(cls)
        self.__items = []
        return self

    def __init__(self, iterable: Iterable = (), maxlen: int = None) -> None:
        self.__items.clear()
        if maxlen is not None:
            if _index(maxlen) < 0:
                raise ValueError('maxlen must be non-negative')
            self.__maxlen = _index(maxlen)
        deque.extend(self, iterable)

    def __class_getitem__(cls, key: object) -> type:
        return cls

    @property
    def maxlen(self) -> int | None:
        return self.__maxlen

    def append(self, item: object, /) -> None:
        self.__items.append(item)
        if self.__maxlen is not None and len(self.__items) > self.__maxlen:
            del self.__shrinking()[0]

    def appendleft(self, item: object, /) -> None:
        self.__items.insert(0, item)
        if self.__maxlen is not None and len(self.__items) > self.__maxlen:
            del self.__shrinking()[-1]

    def extend(self, iterable: Iterable, /) -> None:
        for item in self.__items[:] if iterable is self else iterable:
            deque.append(self, item)
            del item

    def extendleft(self, iterable: Iterable, /) -> None:
        for item in self.__items[:] if iterable is self else iterable:
            deque.appendleft(self, item)
            del item

    def pop(self) -> object:
        if not self.__items:
            raise IndexError('pop from an empty deque')
        return self.__shrinking().pop()

    def popleft(self) -> object:
        if not self.__items:
            raise IndexError('pop from an empty deque')
        return self.__shrinking().pop(0)

    def __shrinking(self) -> list:
        # See `__walk`. Copying a long one at each removal would take quadratic time.
        if len(self.__items) <= 64:
            self.__items = self.__items[:]
        return self.__items

    def insert(self, index: int, item: object, /) -> None:
        if len(self.__items) == self.__maxlen:
            raise IndexError('deque already at its maximum size')
        self.__items.insert(index, item)

    def index(self, item: object, /, *bounds: int) -> int:
        try:
            return self.__items.index(item, *bounds)
        except ValueError:
            pass
        raise ValueError(f'{item!r} is not in deque')

    def remove(self, item: object, /) -> None:
        deque.__delitem__(self, deque.index(self, item))

    def count(self, item: object, /) -> int:
        return self.__items.count(item)

    def clear(self) -> None:
        self.__items = []

    def reverse(self) -> None:
        self.__items.reverse()

    def rotate(self, steps: int = 1, /) -> None:
        cut = -_index(steps) % (len(self.__items) or 1)
        self.__items = self.__items[cut:] + self.__items[:cut]

    def copy(self) -> deque:
        return type(self)(self) if self.__maxlen is None else type(self)(self, self.__maxlen)

    __copy__ = copy

    def __place(self, index: int) -> int:
        if not hasattr(index, '__index__'):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self.__items) <= _index(index) < len(self.__items):
            raise IndexError('deque index out of range')
        return index

    def __getitem__(self, index: int) -> object:
        return self.__items[self.__place(index)]

    def __setitem__(self, index: int, item: object) -> None:
        self.__items[self.__place(index)] = item

    def __delitem__(self, index: int) -> None:
        index = self.__place(index)
        del self.__shrinking()[index]

    def __len__(self) -> int:
        return len(self.__items)

    def __contains__(self, item: object) -> bool:
        return item in self.__items

    def __walk(self, items: list, places: range) -> Iterator:
        # A count of changes would tell equal deques apart, so a change is known by its effect: a new length or a new list.
        for place in places:
            self.__require_unchanged(items, len(places))
            yield items[place]
        if places.step > 0:
            self.__require_unchanged(items, len(places))

    def __require_unchanged(self, items: list, size: int) -> None:
        if self.__items is not items or len(items) != size:
            raise RuntimeError('deque mutated during iteration')

    def __iter__(self) -> Iterator:
        return self.__walk(self.__items, range(len(self.__items)))

    def __reversed__(self) -> Iterator:
        return self.__walk(self.__items, range(len(self.__items))[::-1])

    def __eq__(self, other: object) -> bool:
        return self.__items == other.__items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: deque) -> bool:
        return self.__items < other.__items if isinstance(other, deque) else NotImplemented

    def __le__(self, other: deque) -> bool:
        return self.__items <= other.__items if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: deque) -> bool:
        return self.__items > other.__items if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: deque) -> bool:
        return self.__items >= other.__items if isinstance(other, deque) else NotImplemented

    def __iadd__(self, other: Iterable) -> deque:
        deque.extend(self, other)
        return self

    def __add__(self, other: deque) -> deque:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return deque.__iadd__(deque.copy(self), other)

    def __imul__(self, times: int) -> deque:
        items = self.__items * times
        self.__items = []
        return deque.__iadd__(self, items)

    def __mul__(self, times: int) -> deque:
        return deque.__imul__(deque.copy(self), times)

    __rmul__ = __mul__

    def __repr__(self) -> str:
        bound = '' if self.__maxlen is None else f', maxlen={self.__maxlen}'
        return '[...]' if _is_reentered() else f'{type(self).__name__}({self.__items!r}{bound})'
