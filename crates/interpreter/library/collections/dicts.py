

class defaultdict(dict):
    __lacks__ = '__copy__'
    default_factory = None

    def __init__(self, default_factory: Callable = None, /, *args: object, **keywords: object) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError('first argument must be callable or None')
        self.default_factory = default_factory
        dict.__init__(self, *args, **keywords)

    def __missing__(self, key: object) -> object:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    def __or__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**other, **self}) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f'{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})'


class OrderedDict(dict):
    # These go through a subclass's `__setitem__`, unlike those of `dict`.
    __init__ = update = _mappings.MutableMappingMethods.update

    def setdefault(self, key: object, default: object = None) -> object:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def __ior__(self, other: Mapping) -> OrderedDict:
        self.update(other)
        return self

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: object = None) -> OrderedDict:
        return cls((key, value) for key in iterable)

    def move_to_end(self, key: object, last: bool = True) -> None:
        entries = _plain(self)
        entries[key] = entries.pop(key)
        if not last:
            for other in list(entries)[:-1]:
                entries[other] = entries.pop(other)

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError('dictionary is empty')
        if last:
            return dict.popitem(self)
        key = next(iter(_plain(self)))
        return key, dict.pop(self, key)

    def copy(self) -> OrderedDict:
        return type(self)(self)

    def __or__(self, other: dict) -> OrderedDict:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> OrderedDict:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict) and list(self) != list(other):
            return False
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return '...' if _is_reentered() else f'{type(self).__name__}({list(self.items()) or ""})'


def _is_mapping(value: object) -> bool:
    return isinstance(value, (dict, _mappings.MappingMethods))


def _counting(combine: Callable) -> tuple:
    """An operator of `Counter` and its in-place form. Both keep only positive counts."""

    def in_place(self: Counter, other: Counter) -> Counter:
        for key in [*self, *[key for key in other if key not in self]]:
            self[key] = combine(self[key], other.get(key, 0))
            if not self[key] > 0:
                del self[key]
        return self

    def operator(self: Counter, other: Counter) -> Counter:
        return in_place(Counter(self), other) if isinstance(other, Counter) else NotImplemented

    return operator, in_place


class Counter(dict):
    def __init__(self, iterable: Iterable = None, /, **counts: int) -> None:
        self.update(iterable, **counts)

    def __missing__(self, key: object) -> int:
        return 0

    def __delitem__(self, key: object) -> None:
        dict.pop(self, key, None)

    def _tally(self, source: Iterable | None, sign: int) -> None:
        if _is_mapping(source) and sign > 0 and not self:
            dict.update(self, source)
        elif _is_mapping(source):
            for key, count in source.items():
                self[key] = self.get(key, 0) + sign * count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + sign
                del key

    def update(self, iterable: Iterable = None, /, **counts: int) -> None:
        self._tally(iterable, 1)
        self._tally(counts, 1)

    def subtract(self, iterable: Iterable = None, /, **counts: int) -> None:
        self._tally(iterable, -1)
        self._tally(counts, -1)

    def total(self) -> int:
        return sum(self.values())

    def most_common(self, n: int = None) -> list:
        return sorted(self.items(), key=lambda entry: entry[1], reverse=True)[:n if n is None else max(n, 0)]

    def elements(self) -> Iterator:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Counter:
        return type(self)(self)

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: object = None) -> Counter:
        raise NotImplementedError('Counter.fromkeys() is undefined.  Use Counter(iterable) instead.')

    __add__, __iadd__ = _counting(lambda mine, theirs: mine + theirs)
    __sub__, __isub__ = _counting(lambda mine, theirs: mine - theirs)
    __or__, __ior__ = _counting(max)
    __and__, __iand__ = _counting(min)

    def __pos__(self) -> Counter:
        return self + Counter()

    def __neg__(self) -> Counter:
        return Counter() - self

    def __le__(self, other: Counter) -> bool:
        return all(self[key] <= other[key] for key in [*self, *other]) if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Counter) -> bool:
        return other <= self if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Counter) -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Counter) -> bool:
        return other < self if isinstance(other, Counter) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Counter):
            return all(self[key] == other[key] for key in [*self, *other])
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        try:
            entries = dict(self.most_common())
        except TypeError:
            entries = dict(self)
        return f'{type(self).__name__}({entries or ""})'


class ChainMap(_mappings.MutableMappingMethods):
    __lacks__ = '__abstractmethods__ __bool__ __slots__ register'

    def __init__(self, *maps: Mapping) -> None:
        self.maps = list(maps) or [{}]

    def __class_getitem__(cls, key: object) -> type:
        return cls

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: object = None, /) -> ChainMap:
        return cls(dict.fromkeys(iterable, value))

    def __missing__(self, key: object) -> object:
        raise KeyError(key)

    def __getitem__(self, key: object) -> object:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def __contains__(self, key: object) -> bool:
        return any(key in mapping for mapping in self.maps)

    def get(self, key: object, default: object = None) -> object:
        return self[key] if key in self else default

    def __iter__(self) -> Iterator:
        return iter({key: None for mapping in self.maps[::-1] for key in mapping})

    def __len__(self) -> int:
        return len({key for mapping in self.maps for key in mapping})

    def __setitem__(self, key: object, value: object) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: object) -> None:
        ChainMap.pop(self, key)

    def pop(self, key: object, *default: object) -> object:
        if key not in self.maps[0] and not default:
            raise KeyError(f'Key not found in the first mapping: {key!r}')
        return self.maps[0].pop(key, *default)

    def popitem(self) -> tuple:
        if not self.maps[0]:
            raise KeyError('No keys found in the first mapping.')
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> ChainMap:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def new_child(self, m: Mapping = None, **entries: object) -> ChainMap:
        child = type(self)({} if m is None else m, *self.maps)
        child.update(entries)
        return child

    @property
    def parents(self) -> ChainMap:
        return type(self)(*self.maps[1:])

    def __ior__(self, other: Mapping) -> ChainMap:
        self.update(other)
        return self

    def __or__(self, other: Mapping) -> ChainMap:
        return self.copy().__ior__(other) if _is_mapping(other) else NotImplemented

    def __ror__(self, other: Mapping) -> ChainMap:
        return type(self)({**other, **self}) if _is_mapping(other) else NotImplemented

    def __repr__(self) -> str:
        return f'{type(self).__name__}({repr(self.maps)[1:-1]})'
