import _mappings
import abc as _abc


def _provides(cls: type, name: str) -> bool:
    for ancestor in cls.__mro__:
        if name in vars(ancestor):
            return vars(ancestor)[name] is not None
    return False


class _Interface(metaclass=_abc.ABCMeta):
    """Any class that has the methods in `_abc_methods` counts as a subclass."""

    __slots__ = ()

    def __class_getitem__(cls, key: object) -> type:
        return cls

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        if '_abc_methods' in vars(cls) and all(_provides(other, name) for name in cls._abc_methods):
            return True
        return NotImplemented


@_abc.abstractmethod
def _abstract(self: object, *args: object) -> None:
    raise NotImplementedError


class Hashable(_Interface):
    _abc_methods = ('__hash__',)
    __hash__ = _abstract


class Sized(_Interface):
    _abc_methods = ('__len__',)
    __len__ = _abstract


class Container(_Interface):
    _abc_methods = ('__contains__',)
    __contains__ = _abstract


class Callable(_Interface):
    _abc_methods = ('__call__',)
    _abc_registered = (type(_provides), type(len), type(_Interface.__subclasshook__))
    __call__ = _abstract


class Iterable(_Interface):
    _abc_methods = ('__iter__',)
    __iter__ = _abstract


class Iterator(Iterable):
    _abc_methods = ('__iter__', '__next__')
    __next__ = _abstract

    def __iter__(self) -> Iterator:
        return self


class Generator(Iterator):
    _abc_methods = ('__iter__', '__next__', 'send', 'throw', 'close')
    send = throw = _abstract
    close = _generator.close

    def __next__(self) -> object:
        return self.send(None)


class Awaitable(_Interface):
    _abc_methods = ('__await__',)
    __await__ = _abstract


class Coroutine(Awaitable):
    _abc_methods = ('__await__', 'send', 'throw', 'close')
    send = throw = _abstract
    close = _generator.close


class AsyncIterable(_Interface):
    _abc_methods = ('__aiter__',)
    __aiter__ = _abstract


class AsyncIterator(AsyncIterable):
    _abc_methods = ('__aiter__', '__anext__')
    __anext__ = _abstract

    def __aiter__(self) -> AsyncIterator:
        return self


class AsyncGenerator(AsyncIterator):
    __lacks__ = 'aclose'
    _abc_methods = ('__aiter__', '__anext__', 'asend', 'athrow', 'aclose')
    asend = athrow = _abstract

    def __anext__(self) -> Awaitable:
        return self.asend(None)


class Reversible(Iterable):
    _abc_methods = ('__iter__', '__reversed__')
    __reversed__ = _abstract


class Collection(Sized, Iterable, Container):
    _abc_methods = ('__len__', '__iter__', '__contains__')


class Sequence(Reversible, Collection):
    __pattern__ = 'sequence'
    _abc_registered = (tuple, str, bytes, range)
    __getitem__ = _abstract

    def __iter__(self) -> Iterator:
        return _iterate_by_index(self)

    def __reversed__(self) -> Iterator:
        return _backwards(self)

    def __contains__(self, value: object) -> bool:
        return _search(self, value)

    def index(self, value: object, start: int = 0, stop: int = None) -> int:
        for place in range(len(self))[start:stop]:
            if _search([self[place]], value):
                return place
        raise ValueError

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    _abc_registered = (list,)
    __setitem__ = __delitem__ = insert = _abstract

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        # A deque or a bytearray, which this module has no other need to load.
        is_deque = getattr(other, '__pattern__', None) == 'sequence' and not isinstance(other, _abc.ABCMeta)
        return True if cls is MutableSequence and (is_deque or hasattr(other, '__contents__')) else NotImplemented

    def append(self, value: object) -> None:
        self.insert(len(self), value)

    def extend(self, values: Iterable) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> object:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: object) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for low in range(len(self) // 2):
            high = len(self) - 1 - low
            self[low], self[high] = self[high], self[low]

    def __iadd__(self, values: Iterable) -> MutableSequence:
        self.extend(values)
        return self


class Set(_mappings.SetMethods, Collection):
    _abc_registered = (frozenset, type({}.keys()), type({}.items()), _mappings.SetMethods)


class MutableSet(Set):
    _abc_registered = (set,)
    add = discard = _abstract

    def remove(self, value: object) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> object:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.pop()

    def __ior__(self, values: Iterable) -> MutableSet:
        for value in values:
            self.add(value)
        return self

    def __isub__(self, values: Iterable) -> MutableSet:
        for value in list(values):
            self.discard(value)
        return self

    def __iand__(self, values: Iterable) -> MutableSet:
        return self.__isub__(self - values)

    def __ixor__(self, values: Iterable) -> MutableSet:
        for value in self._from_iterable(values):
            (self.discard if value in self else self.add)(value)
        return self


class Mapping(_mappings.MappingMethods, Collection):
    __getitem__ = _abstract


class MutableMapping(_mappings.MutableMappingMethods, Mapping):
    _abc_registered = (dict, _mappings.MutableMappingMethods)
    __setitem__ = __delitem__ = _abstract


__lacks__ = '''
    AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Coroutine ItemsView KeysView MappingView ValuesView
'''
