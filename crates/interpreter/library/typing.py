# Annotations are never evaluated, so these matter only in aliases, base classes and calls.
import collections as _collections
import collections.abc as _containers
import abc as _abc

TYPE_CHECKING = False


class _Form:
    __constant__ = True

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getitem__(self, parameters: object) -> _Form:
        return self

    def __or__(self, other: object) -> tuple:
        return Union[self, other]

    def __ror__(self, other: object) -> tuple:
        return Union[other, self]

    def __repr__(self) -> str:
        return f'typing.{self.__name__}'


class _Union(_Form):
    def __getitem__(self, parameters: object) -> tuple:
        # A tuple of types, as `int | None` is, which `isinstance` accepts.
        options = parameters if type(parameters) is tuple else (parameters,)
        if self is Optional:
            options += (None,)
        return tuple([type(None) if option is None else option for option in options])


Union = _Union('Union')
Optional = _Union('Optional')
Annotated = _Form('Annotated')
Any = _Form('Any')
AnyStr = _Form('AnyStr')
ClassVar = _Form('ClassVar')
Concatenate = _Form('Concatenate')
Final = _Form('Final')
Literal = _Form('Literal')
LiteralString = _Form('LiteralString')
Never = _Form('Never')
NoReturn = _Form('NoReturn')
NotRequired = _Form('NotRequired')
Required = _Form('Required')
Self = _Form('Self')
TypeAlias = _Form('TypeAlias')
TypeGuard = _Form('TypeGuard')

Dict, FrozenSet, List, Set, Text, Tuple, Type = dict, frozenset, list, set, str, tuple, type
ChainMap = _collections.ChainMap
Counter = _collections.Counter
DefaultDict = _collections.defaultdict
Deque = _collections.deque
OrderedDict = _collections.OrderedDict
AbstractSet = _containers.Set
AsyncGenerator = _containers.AsyncGenerator
AsyncIterable = _containers.AsyncIterable
AsyncIterator = _containers.AsyncIterator
Awaitable = _containers.Awaitable
Callable = _containers.Callable
Collection = _containers.Collection
Container = _containers.Container
Coroutine = _containers.Coroutine
Generator = _containers.Generator
Hashable = _containers.Hashable
Iterable = _containers.Iterable
Iterator = _containers.Iterator
Mapping = _containers.Mapping
MutableMapping = _containers.MutableMapping
MutableSequence = _containers.MutableSequence
MutableSet = _containers.MutableSet
Reversible = _containers.Reversible
Sequence = _containers.Sequence
Sized = _containers.Sized


class TypeVar(_Form):
    __lacks__ = '__contravariant__ __copy__ __covariant__ __deepcopy__ __slots__ __typing_subst__'

    def __init__(self, name: str, *constraints: type, bound: type = None, covariant: bool = False,
                 contravariant: bool = False) -> None:
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound
        self._sign = '+' if covariant else '-' if contravariant else '~'

    def __repr__(self) -> str:
        return self._sign + self.__name__


class ParamSpec(TypeVar):
    __lacks__ = '__typing_prepare_subst__ args kwargs'


class NewType(_Form):
    __lacks__ = '__mro_entries__ __qualname__'

    def __init__(self, name: str, tp: type) -> None:
        self.__name__ = name
        self.__supertype__ = tp

    def __call__(self, value: object, /) -> object:
        return value

    def __repr__(self) -> str:
        return f'__main__.{self.__name__}'


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> type:
        return cls


class _ProtocolType(_abc.ABCMeta):
    def __call__(cls, /, *args: object, **keywords: object) -> object:
        if Protocol in cls.__bases__:
            raise TypeError('Protocols cannot be instantiated')
        return super().__call__(*args, **keywords)

    def _is_met_by(cls, candidate: object) -> bool:
        if '_is_runtime' not in vars(cls):
            raise TypeError('Instance and class checks can only be used with @runtime_checkable protocols')
        return all([hasattr(candidate, name) for name in cls._is_runtime])

    def __instancecheck__(cls, instance: object) -> bool:
        return Protocol in cls.__bases__ and cls._is_met_by(instance) or super().__subclasscheck__(type(instance))

    def __subclasscheck__(cls, other: type) -> bool:
        return Protocol in cls.__bases__ and cls._is_met_by(other) or super().__subclasscheck__(other)


class Protocol(Generic, metaclass=_ProtocolType):
    __lacks__ = '__parameters__'
    __slots__ = ()


def runtime_checkable(cls: type) -> type:
    ours = (*vars(Protocol), '__annotations__', '__init__', '__classcell__', '_is_runtime')
    protocols = [vars(base) for base in cls.__mro__ if Protocol in base.__bases__]
    cls._is_runtime = tuple([name for body in protocols for name in (*body, *body.get('__annotations__', ())) if name not in ours])
    return cls


class _NamedTupleType(type):
    def __new__(metaclass, name: str, bases: tuple, namespace: dict) -> type:
        if not bases:
            return super().__new__(metaclass, name, bases, namespace)
        names = list(namespace.get('__annotations__', ()))
        for earlier, later in zip(names, names[1:]):
            if earlier in namespace and later not in namespace:
                raise TypeError(f'Non-default namedtuple field {later} cannot follow default field {earlier}')
        cls = _collections.namedtuple(name, names, defaults=[namespace[key] for key in names if key in namespace])
        for key, value in namespace.items():
            if key in ('__new__', '__init__', '__slots__', '_fields', '_field_defaults', '_make', '_replace', '_asdict'):
                raise AttributeError(f'Cannot overwrite NamedTuple attribute {key}')
            if key == '__classcell__':
                raise RuntimeError(f'__class__ not set defining {name!r} as {cls!r}. Was __classcell__ propagated to type.__new__?')
            if key not in names and (key != '__doc__' or value is not None):
                setattr(cls, key, value)
        return cls

    def __call__(cls, typename: str, fields: Iterable = (), /, **more: type) -> type:
        return _collections.namedtuple(typename, [name for name, _ in fields] + list(more))


class NamedTuple(metaclass=_NamedTupleType):
    pass


class _TypedDictType(type):
    __lacks__ = '__optional_keys__ __required_keys__ __total__'

    def __new__(metaclass, name: str, bases: tuple, namespace: dict, total: bool = True) -> type:
        return super().__new__(metaclass, name, bases, namespace)

    def __call__(cls, /, *args: object, **keywords: object) -> dict | type:
        return _TypedDictType(args[0], (cls,), {}) if cls is TypedDict else dict(*args, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError('TypedDict does not support instance and class checks')


class TypedDict(metaclass=_TypedDictType):
    pass


def cast(typ: object, val: object) -> object:
    return val


def final(f: Callable) -> Callable:
    return f


def no_type_check(arg: Callable) -> Callable:
    return arg


def _overloaded(*args: object, **keywords: object) -> None:
    raise NotImplementedError('You should not call an overloaded function.')


def overload(func: Callable) -> Callable:
    return _overloaded


def assert_never(arg: object, /) -> None:
    raise AssertionError(f'Expected code to be unreachable, but got: {arg!r}')


__lacks__ = '''
    ABCMeta AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable BinaryIO ByteString CT_co
    ContextManager Coroutine EXCLUDED_ATTRIBUTES ForwardRef GenericAlias IO ItemsView KT KeysView MappingView Match
    MethodDescriptorType MethodWrapperType NamedTupleMeta ParamSpecArgs ParamSpecKwargs Pattern SupportsAbs
    SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound T T_co T_contra TextIO
    TypeVarTuple Unpack VT VT_co V_co ValuesView WrapperDescriptorType abstractmethod assert_type clear_overloads
    collections contextlib dataclass_transform defaultdict functools get_args get_origin get_overloads get_type_hints io
    is_typeddict no_type_check_decorator operator re reveal_type stdlib_re sys types warnings
'''
