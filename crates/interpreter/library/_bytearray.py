# `bytearray`. It keeps a list of numbers, so that threads which use different places of it do not race.


def _byte(value: int) -> int:
    value = _index(value)
    if not 0 <= value < 256:
        raise ValueError('byte must be in range(0, 256)')
    return value


def _bytes_in(value: object) -> bytes | None:
    return value.__contents__() if isinstance(value, bytearray) else value if isinstance(value, bytes) else None


def _as_arrays(result: object) -> object:
    if type(result) in (list, tuple):
        return type(result)([bytearray(part) for part in result])
    return bytearray(result) if type(result) is bytes else result


def _as_for_bytes(name: str) -> Callable:
    def method(self: bytearray, /, *args: object, **keywords: object) -> object:
        return _as_arrays(getattr(self.__contents__(), name)(*args, **keywords))

    return method


def _comparison(name: str) -> Callable:
    def compare(self: bytearray, other: object, /) -> bool:
        other = _bytes_in(other)
        return NotImplemented if other is None else getattr(self.__contents__(), name)(other)

    return compare


class bytearray:
    __module__ = 'builtins'
    __lacks__ = '__alloc__'
    __slots__ = ('__items',)
    __hash__ = None
    maketrans = staticmethod(bytes.maketrans)

    def __new__(cls, /, *args: object, **keywords: object) -> bytearray:
        self = object.__new__(cls)
        self.__items = []
        return self

    def __init__(self, source: object = b'', *args: str, **keywords: str) -> None:
        if args or keywords or isinstance(source, (str, bytes)) or hasattr(type(source), '__index__'):
            self.__items[:] = bytes(source, *args, **keywords)
        elif hasattr(type(source), '__iter__') or hasattr(type(source), '__getitem__'):
            self.__items[:] = [_byte(item) for item in source]
        else:
            raise TypeError(f'cannot convert {type(source).__name__!r} object to bytearray')

    def __contents__(self) -> bytes:
        """What the natives that take any bytes-like object call."""
        return bytes(self.__items)

    @classmethod
    def fromhex(cls, text: str, /) -> bytearray:
        return cls(bytes.fromhex(text))

    def __repr__(self) -> str:
        text = repr(self.__contents__())
        # Unlike bytes, it escapes a single quote even between double ones.
        return f'{type(self).__name__}(' + (text.replace("'", "\\'") if text[1] == '"' else text) + ')'

    def __len__(self) -> int:
        return len(self.__items)

    def __iter__(self) -> Iterator:
        return iter(self.__items)

    def __place(self, index: int) -> int:
        if not hasattr(type(index), '__index__'):
            raise TypeError(f'bytearray indices must be integers or slices, not {type(index).__name__}')
        index = _index(index)
        if not -len(self.__items) <= index < len(self.__items):
            raise IndexError('bytearray index out of range')
        return index

    def __getitem__(self, index: int | slice) -> int | bytearray:
        return bytearray(self.__items[index]) if type(index) is slice else self.__items[self.__place(index)]

    def __setitem__(self, index: int | slice, value: object) -> None:
        if type(index) is not slice:
            value = _byte(value)
            self.__items[self.__place(index)] = value
            return
        if isinstance(value, (int, float, str)):
            raise TypeError('can assign only bytes, buffers, or iterables of ints in range(0, 256)')
        items = bytearray(value).__items
        if not items:
            del self.__items[index]
        elif index.step in (None, 1) or len(items) == len(self.__items[index]):
            self.__items[index] = items
        else:
            raise ValueError(f'attempt to assign bytes of size {len(items)} to extended slice of size {len(self.__items[index])}')

    def __delitem__(self, index: int | slice) -> None:
        del self.__items[index if type(index) is slice else self.__place(index)]

    def __joinable(self, other: object) -> bytes:
        if not isinstance(other, (bytes, bytearray)):
            raise TypeError(f"can't concat {type(other).__name__} to {type(self).__name__}")
        return _bytes_in(other)

    def __add__(self, other: bytes) -> bytearray:
        return bytearray(self.__contents__() + self.__joinable(other))

    def __radd__(self, other: bytes) -> bytes:
        return other + self.__contents__() if isinstance(other, bytes) else NotImplemented

    def __iadd__(self, other: bytes) -> bytearray:
        self.__items.extend(self.__joinable(other))
        return self

    def __mul__(self, times: int) -> bytearray:
        return bytearray(self.__contents__() * times)

    __rmul__ = __mul__

    def __imul__(self, times: int) -> bytearray:
        self.__items[:] = self.__items * times
        return self

    def __rmod__(self, other: object) -> object:
        return NotImplemented

    def append(self, item: int, /) -> None:
        self.__items.append(_byte(item))

    def insert(self, index: int, item: int, /) -> None:
        self.__items.insert(index, _byte(item))

    def extend(self, items: Iterable, /) -> None:
        if not hasattr(type(items), '__iter__') and not hasattr(type(items), '__getitem__'):
            raise TypeError(f"can't extend bytearray with {type(items).__name__}")
        self.__items.extend([_byte(item) for item in items])

    def pop(self, index: int = -1, /) -> int:
        if not self.__items:
            raise IndexError('pop from empty bytearray')
        return self.__items.pop(index)

    def remove(self, item: int, /) -> None:
        if _byte(item) not in self.__items:
            raise ValueError('value not found in bytearray')
        self.__items.remove(_byte(item))

    def clear(self) -> None:
        self.__items.clear()

    def reverse(self) -> None:
        self.__items.reverse()

    def copy(self) -> bytearray:
        return bytearray(self.__contents__())

    def __copy__(self) -> bytearray:
        copy = _copy_instance(self)
        copy.__items = self.__items[:]
        return copy


for _name in ('__eq__', '__ne__', '__lt__', '__le__', '__gt__', '__ge__'):
    setattr(bytearray, _name, _comparison(_name))
for _name in dir(bytes):
    if _name in ('__contains__', '__mod__') or not _name.startswith('_') and _name not in vars(bytearray):
        setattr(bytearray, _name, _as_for_bytes(_name))
