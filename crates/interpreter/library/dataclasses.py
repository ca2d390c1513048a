import _arguments
import copy as _copy


class FrozenInstanceError(AttributeError):
    pass


class MISSING:
    pass


class KW_ONLY:
    pass


class InitVar:
    __lacks__ = '__slots__ type'

    def __class_getitem__(cls, key: object) -> type:
        return cls


class Field:
    __lacks__ = '__class_getitem__ __set_name__ __slots__ compare default default_factory hash init kw_only repr'
    __constant__ = True
    name = type = None
    # Or 'ClassVar' or 'InitVar'.
    _kind = 'field'

    def __init__(self, *, default: object = MISSING, default_factory: Callable = MISSING, init: bool = True,
                 repr: bool = True, hash: bool = None, compare: bool = True, metadata: Mapping = None,
                 kw_only: bool = MISSING) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError('cannot specify both default and default_factory')
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.kw_only = kw_only
        self._metadata = tuple(dict(metadata or ()).items())

    @property
    def metadata(self) -> dict:
        return dict(self._metadata)

    def _is_optional(self) -> bool:
        return self.default is not MISSING or self.default_factory is not MISSING


def field(**options: object) -> Field:
    return Field(**options)


def _own_fields(cls: type, kw_only: bool) -> Iterator:
    annotations = vars(cls).get('__annotations__', {})
    for name, value in list(vars(cls).items()):
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f'{name!r} is a field but has no type annotation')
    for name, annotation in annotations.items():
        # Annotations are source text, so these are known by their names.
        marker = str(annotation).strip('\'"').partition('[')[0].rpartition('.')[2]
        if marker == 'KW_ONLY':
            kw_only = True
            continue
        found = getattr(cls, name, MISSING)
        if not isinstance(found, Field):
            found = Field(default=MISSING if type(found) is _Slot else found)
        elif found.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, found.default)
        found.name, found.type = name, annotation
        if marker in ('ClassVar', 'InitVar'):
            found._kind = marker
        elif type(found.default).__hash__ is None:
            raise ValueError(f'mutable default {type(found.default)} for field {name} is not allowed: use default_factory')
        if found.kw_only is MISSING:
            found.kw_only = kw_only
        yield found


def _initialiser(cls: type, declared: tuple, positional: tuple, frozen: bool, slots: bool) -> Callable:
    keyword_only = tuple([each.name for each in declared if each.init and each.kw_only])
    optional = tuple([each.name for each in declared if each._is_optional()])
    for earlier, later in zip(positional, positional[1:]):
        if earlier in optional and later not in optional:
            raise TypeError(f'non-default argument {later!r} follows default argument')
    title = f'{cls.__qualname__}.__init__'
    has_post_init = hasattr(cls, '__post_init__')

    def __init__(self: object, /, *args: object, **keywords: object) -> None:
        given = _arguments.bind(title, positional, keyword_only, optional, args, keywords)
        extras = []
        for each in declared:
            if each.name in given or each.default_factory is MISSING:
                value = given.get(each.name, each.default)
            else:
                value = each.default_factory()
            if each._kind == 'InitVar':
                extras.append(value)
            elif each.init or each.default_factory is not MISSING or slots and value is not MISSING:
                (object.__setattr__ if frozen else setattr)(self, each.name, value)
        if has_post_init:
            self.__post_init__(*extras)

    return __init__


def _values(instance: object, names: tuple) -> tuple:
    return tuple([getattr(instance, name) for name in names])


def _comparison(names: tuple, test: Callable) -> Callable:
    def compare(self: object, other: object) -> bool:
        return test(_values(self, names), _values(other, names)) if type(other) is type(self) else NotImplemented

    return compare


def _representation(names: tuple) -> Callable:
    def __repr__(self: object) -> str:
        if _is_reentered():
            return '...'
        return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"

    return __repr__


def _guard(cls: type, names: tuple, method: str, verb: str) -> Callable:
    def guard(self: object, name: str, *value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f'cannot {verb} field {name!r}')
        getattr(super(cls, self), method)(name, *value)

    return guard


def _impose(cls: type, name: str, method: Callable) -> None:
    if name in vars(cls):
        raise TypeError(f'Cannot overwrite attribute {name} in class {cls.__name__}')
    setattr(cls, name, method)


def _offer(cls: type, name: str, value: object) -> None:
    if name not in vars(cls):
        setattr(cls, name, value)


def _give_slots(cls: type, names: tuple) -> None:
    if '__slots__' in vars(cls):
        raise TypeError(f'{cls.__name__} already specifies __slots__')
    cls.__slots__ = tuple([name for name in names if type(getattr(super(cls, cls), name, None)) is not _Slot])
    for name in names:
        setattr(cls, name, _new_slot(name, cls.__name__))


def _gather(cls: type, frozen: bool, kw_only: bool) -> tuple:
    found = {}
    for base in cls.__mro__[:0:-1]:
        if is_dataclass(base):
            if base.__frozen__ != frozen:
                mine, theirs = ('frozen', 'non-frozen') if frozen else ('non-frozen', 'frozen')
                raise TypeError(f'cannot inherit {mine} dataclass from a {theirs} one')
            found |= {each.name: each for each in base.__declared__}
    found |= {each.name: each for each in _own_fields(cls, kw_only)}
    return tuple([each for each in found.values() if each._kind != 'ClassVar'])


def dataclass(cls: type = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
              unsafe_hash: bool = False, frozen: bool = False, match_args: bool = True, kw_only: bool = False,
              slots: bool = False) -> type | Callable:
    def decorate(cls: type) -> type:
        if order and not eq:
            raise ValueError('eq must be true if order is true')
        cls.__declared__ = _gather(cls, bool(frozen), kw_only)
        cls.__frozen__ = bool(frozen)
        cls.__dataclass_fields__ = _fields_by_name
        stored = fields(cls)
        names = tuple([each.name for each in stored])
        compared = tuple([each.name for each in stored if each.compare])
        hashed = tuple([each.name for each in stored if (each.compare if each.hash is None else each.hash)])
        positional = tuple([each.name for each in cls.__declared__ if each.init and not each.kw_only])
        has_own_hash = vars(cls).get('__hash__') is not None or '__hash__' in vars(cls) and '__eq__' not in vars(cls)

        if init:
            _offer(cls, '__init__', _initialiser(cls, cls.__declared__, positional, frozen, slots))
        if repr:
            _offer(cls, '__repr__', _representation(tuple([each.name for each in stored if each.repr])))
        if eq:
            _offer(cls, '__eq__', _comparison(compared, tuple.__eq__))
        for name in ('__lt__', '__le__', '__gt__', '__ge__') if order else ():
            _impose(cls, name, _comparison(compared, getattr(tuple, name)))
        if frozen:
            _impose(cls, '__setattr__', _guard(cls, names, '__setattr__', 'assign to'))
            _impose(cls, '__delattr__', _guard(cls, names, '__delattr__', 'delete'))
        if unsafe_hash and has_own_hash:
            raise TypeError(f'Cannot overwrite attribute __hash__ in class {cls.__name__}')
        if (unsafe_hash or eq) and not has_own_hash:
            cls.__hash__ = (lambda self: hash(_values(self, hashed))) if unsafe_hash or frozen else None
        if match_args:
            _offer(cls, '__match_args__', positional)
        if slots:
            _give_slots(cls, names)
        return cls

    return decorate if cls is None else decorate(cls)


# Computed, since a dict in every class would be part of every state.
_fields_by_name = classmethod(property(lambda cls: {each.name: each for each in cls.__declared__}))


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), '__dataclass_fields__')


def fields(class_or_instance: object) -> tuple:
    if not is_dataclass(class_or_instance):
        raise TypeError('must be called with a dataclass type or instance')
    cls = class_or_instance if isinstance(class_or_instance, type) else type(class_or_instance)
    return tuple([each for each in cls.__declared__ if each._kind == 'field'])


def _is_instance(value: object) -> bool:
    return not isinstance(value, type) and is_dataclass(value)


def _require_instance(value: object, caller: str) -> None:
    if not _is_instance(value):
        raise TypeError(f'{caller}() should be called on dataclass instances')


def _flatten(value: object, build: Callable) -> object:
    if _is_instance(value):
        return build([(each.name, _flatten(getattr(value, each.name), build)) for each in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_flatten(item, build) for item in value]
        return type(value)(*items) if hasattr(value, '_fields') else type(value)(items)
    if isinstance(value, dict):
        return type(value)((_flatten(key, build), _flatten(item, build)) for key, item in value.items())
    return _copy.deepcopy(value)


def asdict(obj: object, *, dict_factory: Callable = dict) -> dict:
    _require_instance(obj, 'asdict')
    return _flatten(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Callable = tuple) -> tuple:
    _require_instance(obj, 'astuple')
    return _flatten(obj, lambda entries: tuple_factory([value for _, value in entries]))


def replace(obj: object, /, **changes: object) -> object:
    _require_instance(obj, 'replace')
    for each in type(obj).__declared__:
        if not each.init and each.name in changes:
            raise ValueError(f'field {each.name} is declared with init=False, it cannot be specified with replace()')
        if each.init and each.name not in changes:
            if each._kind == 'InitVar' and each.default is MISSING:
                raise ValueError(f'InitVar {each.name!r} must be specified with replace()')
            changes[each.name] = getattr(obj, each.name)
    return type(obj)(**changes)


__lacks__ = '''
    FunctionType GenericAlias abc builtins copy functools inspect itertools keyword make_dataclass re sys types
'''
