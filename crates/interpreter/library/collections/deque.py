import _arguments
import _mappings


class deque:
    # Its state is its items and its bound, so two that hold the same are the same however they came about.
    __pattern__ = 'sequence'
    __hash__ = None
    _maxlen = None

    def __init__(self, iterable: Iterable = (), maxlen: int = None) -> None:
        self._items = []
        if maxlen is not None:
            if _index(maxlen) < 0:
                raise ValueError('maxlen must be non-negative')
            self._maxlen = _index(maxlen)
        deque.extend(self, iterable)

    def __class_getitem__(cls, key: object) -> type:
        return cls

    @property
    def maxlen(self) -> int | None:
        return self._maxlen

    def append(self, item: object, /) -> None:
        self._items.append(item)
        if self._maxlen is not None and len(self._items) > self._maxlen:
            del self._shrinking()[0]

    def appendleft(self, item: object, /) -> None:
        self._items.insert(0, item)
        if self._maxlen is not None and len(self._items) > self._maxlen:
            del self._shrinking()[-1]

    def extend(self, iterable: Iterable, /) -> None:
        for item in self._items[:] if iterable is self else iterable:
            deque.append(self, item)
            del item

    def extendleft(self, iterable: Iterable, /) -> None:
        for item in self._items[:] if iterable is self else iterable:
            deque.appendleft(self, item)
            del item

    def pop(self) -> object:
        if not self._items:
            raise IndexError('pop from an empty deque')
        return self._shrinking().pop()

    def popleft(self) -> object:
        if not self._items:
            raise IndexError('pop from an empty deque')
        return self._shrinking().pop(0)

    def _shrinking(self) -> list:
        # See `_walk`. Copying a long one at each removal would take quadratic time.
        if len(self._items) <= 64:
            self._items = self._items[:]
        return self._items

    def insert(self, index: int, item: object, /) -> None:
        if len(self._items) == self._maxlen:
            raise IndexError('deque already at its maximum size')
        self._items.insert(index, item)

    def index(self, item: object, /, *bounds: int) -> int:
        try:
            return self._items.index(item, *bounds)
        except ValueError:
            pass
        raise ValueError(f'{item!r} is not in deque')

    def remove(self, item: object, /) -> None:
        deque.__delitem__(self, deque.index(self, item))

    def count(self, item: object, /) -> int:
        return self._items.count(item)

    def clear(self) -> None:
        self._items = []

    def reverse(self) -> None:
        self._items.reverse()

    def rotate(self, steps: int = 1, /) -> None:
        cut = -_index(steps) % (len(self._items) or 1)
        self._items = self._items[cut:] + self._items[:cut]

    def copy(self) -> deque:
        return type(self)(self) if self._maxlen is None else type(self)(self, self._maxlen)

    __copy__ = copy

    def _place(self, index: int) -> int:
        if not hasattr(index, '__index__'):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self._items) <= _index(index) < len(self._items):
            raise IndexError('deque index out of range')
        return index

    def __getitem__(self, index: int) -> object:
        return self._items[self._place(index)]

    def __setitem__(self, index: int, item: object) -> None:
        self._items[self._place(index)] = item

    def __delitem__(self, index: int) -> None:
        index = self._place(index)
        del self._shrinking()[index]

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __iter__(self) -> Iterator:
        return _walk(self, self._items, range(len(self._items)))

    def __reversed__(self) -> Iterator:
        return _walk(self, self._items, range(len(self._items))[::-1])

    def __eq__(self, other: object) -> bool:
        return self._items == other._items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: deque) -> bool:
        return self._items < other._items if isinstance(other, deque) else NotImplemented

    def __le__(self, other: deque) -> bool:
        return self._items <= other._items if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: deque) -> bool:
        return self._items > other._items if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: deque) -> bool:
        return self._items >= other._items if isinstance(other, deque) else NotImplemented

    def __iadd__(self, other: Iterable) -> deque:
        deque.extend(self, other)
        return self

    def __add__(self, other: deque) -> deque:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return deque.__iadd__(deque.copy(self), other)

    def __imul__(self, times: int) -> deque:
        items = self._items * times
        self._items = []
        return deque.__iadd__(self, items)

    def __mul__(self, times: int) -> deque:
        return deque.__imul__(deque.copy(self), times)

    __rmul__ = __mul__

    def __repr__(self) -> str:
        bound = '' if self._maxlen is None else f', maxlen={self._maxlen}'
        return '[...]' if _is_reentered() else f'{type(self).__name__}({self._items!r}{bound})'


def _walk(source: deque, items: list, places: range) -> Iterator:
    # A count of changes would tell equal deques apart, so a change is known by its effect: a new length or a new list.
    for place in places:
        _require_unchanged(source, items, len(places))
        yield items[place]
    if places.step > 0:
        _require_unchanged(source, items, len(places))


def _require_unchanged(source: deque, items: list, size: int) -> None:
    if source._items is not items or len(items) != size:
        raise RuntimeError('deque mutated during iteration')
