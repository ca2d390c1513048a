"""The methods that follow from a mapping's few basic ones. `collections` uses them without the cost of `abc`."""


class SetMethods:
    @classmethod
    def _from_iterable(cls, items: Iterable) -> Set:
        return cls(items)

    def __le__(self, other: Set) -> bool:
        return all(item in other for item in self) if _is_set(other) else NotImplemented

    def __ge__(self, other: Set) -> bool:
        return all(item in self for item in other) if _is_set(other) else NotImplemented

    def __lt__(self, other: Set) -> bool:
        return len(self) < len(other) and self.__le__(other) if _is_set(other) else NotImplemented

    def __gt__(self, other: Set) -> bool:
        return len(self) > len(other) and self.__ge__(other) if _is_set(other) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return len(self) == len(other) and self.__le__(other) if _is_set(other) else NotImplemented

    def __and__(self, other: Iterable) -> Set:
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Iterable) -> Set:
        return self._from_iterable([*self, *other])

    def __sub__(self, other: Iterable) -> Set:
        unwanted = list(other)
        return self._from_iterable(item for item in self if item not in unwanted)

    def __rsub__(self, other: Iterable) -> Set:
        return self._from_iterable(item for item in other if item not in self)

    def __xor__(self, other: Iterable) -> Set:
        other = list(other)
        return self.__sub__(other) | self.__rsub__(other)

    def isdisjoint(self, other: Iterable) -> bool:
        return not any(item in self for item in other)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


def _is_set(value: object) -> bool:
    return isinstance(value, (SetMethods, set, frozenset, type({}.keys()), type({}.items())))


class _View:
    __lacks__ = '__abstractmethods__ __class_getitem__ __slots__'

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f'{type(self).__name__}({self._mapping!r})'

    def _from_iterable(self, items: Iterable) -> set:
        return set(items)


class KeysView(_View, SetMethods):
    def __iter__(self) -> Iterator:
        return iter(self._mapping)

    def __contains__(self, key: object) -> bool:
        return key in self._mapping


class ItemsView(_View, SetMethods):
    def __iter__(self) -> Iterator:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(_View):
    def __iter__(self) -> Iterator:
        return (self._mapping[key] for key in self._mapping)


class MappingMethods:
    __pattern__ = 'mapping'
    __reversed__ = None

    def get(self, key: object, default: object = None) -> object:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return MappingMethods.get(self, key, _missing) is not _missing

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, (dict, MappingMethods)) else NotImplemented


class MutableMappingMethods(MappingMethods):
    def pop(self, key: object, default: object = _missing) -> object:
        value = MappingMethods.get(self, key, _missing)
        if value is not _missing:
            del self[key]
            return value
        if default is _missing:
            raise KeyError(key)
        return default

    def popitem(self) -> tuple:
        for key in self:
            return key, MutableMappingMethods.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def update(self, other: object = (), /, **more: object) -> None:
        for key, value in [(key, other[key]) for key in other.keys()] if hasattr(other, 'keys') else other:
            self[key] = value
        for key in more:
            self[key] = more[key]

    def setdefault(self, key: object, default: object = None) -> object:
        value = MappingMethods.get(self, key, _missing)
        if value is _missing:
            self[key] = value = default
        return value
