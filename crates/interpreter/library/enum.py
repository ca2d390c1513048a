class auto:
    def __init__(self, value: object = _missing) -> None:
        self.value = value


def _is_member(name: str, value: object) -> bool:
    is_reserved = len(name) > 2 and name[0] == name[-1] == '_'
    is_private = name.startswith('_') and '__' in name[1:]
    return not (is_reserved or is_private or hasattr(type(value), '__get__') or type(value) is type(_is_member))


class _Body(dict):
    """The namespace of a class body, which gives each `auto()` its value at once, so that later lines can use it."""

    def __init__(self, next_value: Callable | None) -> None:
        self.next_value = next_value
        self.members = {}
        self.values = []
        self.has_generated = False

    def generate(self, name: str, request: auto) -> object:
        # It keeps its value, so that `a = b = auto()` makes an alias.
        if request.value is _missing:
            request.value = self.next_value(name, 1, len(self.members), self.values[:])
            self.has_generated = True
        self.values.append(request.value)
        return request.value

    def resolve(self, name: str, value: object) -> object:
        if isinstance(value, auto):
            return self.generate(name, value)
        if type(value) is tuple and any([isinstance(part, auto) for part in value]):
            return tuple([self.generate(name, part) if isinstance(part, auto) else part for part in value])
        self.values.append(value)
        return value

    def __setitem__(self, name: str, value: object) -> None:
        if name in self.members:
            raise TypeError(f'{name!r} already defined as {self[name]!r}')
        if name == '_generate_next_value_':
            if self.has_generated:
                raise TypeError('_generate_next_value_ must be defined before members')
            self.next_value = value
        elif name in ('_ignore_', '_order_'):
            _unsupported(f'{name} in an enum')
        elif _is_member(name, value):
            if name in self:
                raise TypeError(f'{name!r} already defined as {self[name]!r}')
            value = self.members[name] = self.resolve(name, value)
        dict.__setitem__(self, name, value)


class _NameOrMember:
    """Stands for a member that is called `name` or `value`, which are also attributes of every member."""

    __constant__ = True

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: Enum | None, owner: EnumType) -> object:
        return owner[self.name] if instance is None else getattr(instance, f'_{self.name}_')


def _data_type(cls: EnumType) -> type:
    return ([base for base in cls.__mro__ if base in (int, float, str, bytes, tuple, frozenset)] or [object])[0]


def _make_member(cls: EnumType, name: str, value: object) -> Enum:
    args = value if type(value) is tuple and _data_type(cls) is not tuple else (value,)
    member = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
    if '_value_' not in vars(member):
        member._value_ = value if _data_type(cls) is object else _plain(member)
    member._name_ = name
    if cls.__init__ is not object.__init__:
        member.__init__(*args)
    return member


class EnumType(type):
    __lacks__ = '''
        __getattr__ _check_for_existing_members_ _convert_ _create_ _find_data_repr_ _find_data_type_ _find_new_
        _get_mixins_
    '''

    @classmethod
    def __prepare__(metaclass, name: str, bases: tuple, **keywords: object) -> _Body:
        for base in bases:
            if isinstance(base, EnumType) and base._entries_:
                raise TypeError(f"<enum '{name}'> cannot extend {base!r}")
        return _Body(getattr(bases[-1], '_generate_next_value_', None) if bases else None)

    def __new__(metaclass, name: str, bases: tuple, body: _Body, **keywords: object) -> EnumType:
        if 'boundary' in keywords:
            _unsupported("a flag's boundary")
        rest = {key: body[key] for key in body if key not in body.members}
        cls = super().__new__(metaclass, name, bases, rest | {'_entries_': (), '_members_': ()}, **keywords)
        # The enum's way to print comes before that of a built-in type that is mixed in.
        for method in ('__repr__', '__str__', '__format__'):
            if bases and getattr(cls, method) is getattr(_data_type(cls), method):
                setattr(cls, method, getattr(bases[-1], method))
        for key, value in body.members.items():
            member = _make_member(cls, key, value)
            earlier = cls._find_(member._value_)
            if earlier is None and cls._is_listed_(member._value_):
                cls._members_ += (member,)
            member = member if earlier is None else earlier
            setattr(cls, key, _NameOrMember(key) if key in ('name', 'value') else member)
            cls._entries_ += ((key, member),)
        return cls

    def _find_(cls, value: object) -> Enum | None:
        for _, member in cls._entries_:
            if member._value_ == value:
                return member
        return None

    def __call__(cls, value: object, names: object = None, *, type: type = None, start: int = 1, module: str = None) -> object:
        if names is not None:
            return cls._define_(value, names, (cls,) if type is None else (type, cls), start)
        if isinstance(value, cls):
            return value
        member = cls._find_(value)
        if member is None:
            member = cls._missing_(value)
        if member is None:
            raise ValueError(f'{value!r} is not a valid {cls.__qualname__}')
        return member

    def _define_(cls, title: str, names: object, bases: tuple, start: int) -> EnumType:
        body = type(cls).__prepare__(title, bases)
        if isinstance(names, str):
            names = names.replace(',', ' ').split()
        for entry in names.items() if isinstance(names, dict) else names:
            if isinstance(entry, str):
                entry = entry, body.next_value(entry, start, len(body.members), list(body.members.values()))
            body[entry[0]] = entry[1]
        return type(cls)(title, bases, body)

    @property
    def __members__(cls) -> dict:
        return dict(cls._entries_)

    def __getitem__(cls, name: str) -> Enum:
        return dict(cls._entries_)[name]

    def __iter__(cls) -> Iterator:
        return iter(cls._members_)

    def __reversed__(cls) -> Iterator:
        return reversed(cls._members_)

    def __len__(cls) -> int:
        return len(cls._members_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, member: Enum) -> bool:
        if not isinstance(member, Enum):
            raise TypeError(f"unsupported operand type(s) for 'in': '{type(member).__qualname__}' and 'EnumType'")
        return isinstance(member, cls) and member._name_ in dict(cls._entries_)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in dict(cls._entries_):
            raise AttributeError(f'cannot reassign member {name!r}')
        object.__setattr__(cls, name, value)

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    __lacks__ = '''
        __objclass__ _all_bits_ _boundary_ _flag_mask_ _inverted_ _iter_member_ _iter_member_by_def_
        _iter_member_by_value_ _member_map_ _member_names_ _member_type_ _new_member_ _numeric_repr_ _singles_mask_
        _sort_order_ _unhashable_values_ _use_args_ _value2member_map_ _value_repr_
    '''
    __constant__ = True

    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> object:
        try:
            last_values.sort()
        except TypeError:
            pass
        for value in reversed(last_values):
            try:
                return value + 1
            except TypeError:
                pass
        return start

    @classmethod
    def _missing_(cls, value: object) -> Enum | None:
        return None

    @classmethod
    def _is_listed_(cls, value: object) -> bool:
        return True

    @property
    def name(self) -> str:
        return self._name_

    @property
    def value(self) -> object:
        return self._value_

    def __repr__(self) -> str:
        return f'<{type(self).__name__}.{self._name_}: {self._value_!r}>'

    def __str__(self) -> str:
        return f'{type(self).__name__}.{self._name_}'

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __copy__(self, memo: dict = None) -> Enum:
        return self

    __deepcopy__ = __copy__


def _value_text(self: Enum) -> str:
    return str(self._value_)


def _value_format(self: Enum, spec: str) -> str:
    return format(self._value_, spec) if spec else str(self)


class IntEnum(int, Enum):
    __str__ = _value_text
    __format__ = _value_format


class StrEnum(str, Enum):
    __str__ = _value_text
    __format__ = _value_format

    def __new__(cls, value: str) -> StrEnum:
        if not isinstance(value, str):
            raise TypeError(f'{value!r} is not a string')
        return str.__new__(cls, value)

    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


def _bitwise(combine: Callable) -> Callable:
    def operator(self: Flag, other: object) -> Flag:
        if isinstance(other, type(self)) or isinstance(self, int) and isinstance(other, int):
            return type(self)(combine(self._value_, other._value_ if isinstance(other, Flag) else other))
        return NotImplemented

    return operator


def _union(members: Iterable) -> int:
    bits = 0
    for member in members:
        bits |= member._value_
    return bits


class Flag(Enum):
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _is_listed_(cls, value: int) -> bool:
        return value > 0 and value & value - 1 == 0

    @classmethod
    def _missing_(cls, value: object) -> Flag | None:
        # A combination is made anew each time. A cache of them would make a state depend on its history.
        if not isinstance(value, int):
            return None
        known = _union([member for _, member in cls._entries_])
        if value < 0:
            return cls(value & (1 << max(known, ~value).bit_length()) - 1 if issubclass(cls, int) else value & known)
        if value & ~known and not issubclass(cls, int):
            return None
        parts = [member for member in cls if member._value_ & value]
        if value != _union(parts):
            # Members of several bits may account for the rest.
            parts += [each for _, each in cls._entries_ if each and each not in parts and not each._value_ & ~value]
        names = [member._name_ for member in parts]
        if names and value != _union(parts):
            names.append(str(value ^ _union(parts)))
        return _make_member(cls, '|'.join(names) or None, value)

    def __iter__(self) -> Iterator:
        return iter([member for member in type(self) if member._value_ & self._value_])

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __contains__(self, other: Flag) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}")
        return other._value_ & self._value_ == other._value_

    def __eq__(self, other: object) -> bool:
        return self._value_ == other._value_ if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value_)

    def __invert__(self) -> Flag:
        return type(self)(~self._value_ if isinstance(self, int) else _union(type(self)) & ~self._value_)

    __or__ = __ror__ = _bitwise(int.__or__)
    __and__ = __rand__ = _bitwise(int.__and__)
    __xor__ = __rxor__ = _bitwise(int.__xor__)

    def __repr__(self) -> str:
        return f'<{type(self).__name__}: {self._value_}>' if self._name_ is None else Enum.__repr__(self)

    def __str__(self) -> str:
        return f'{type(self).__name__}({self._value_})' if self._name_ is None else Enum.__str__(self)


class IntFlag(int, Flag):
    __str__ = _value_text
    __format__ = _value_format
    __invert__ = Flag.__invert__
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__


def unique(enumeration: EnumType) -> EnumType:
    aliases = [f'{name} -> {member._name_}' for name, member in enumeration._entries_ if name != member._name_]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration


__lacks__ = '''
    CONFORM CONTINUOUS DynamicClassAttribute EJECT EnumCheck FlagBoundary KEEP MappingProxyType NAMED_FLAGS ReprEnum
    STRICT UNIQUE bin bltns global_enum global_enum_repr global_flag_repr global_str member nonmember
    pickle_by_enum_name pickle_by_global_name property reduce show_flag_values sys verify
'''
