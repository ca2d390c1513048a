

_KEYWORDS = ('False None True and as assert async await break class continue def del elif else except finally for from '
             'global if import in is lambda nonlocal not or pass raise return try while with yield')


class _TupleField:
    __constant__ = True

    def __init__(self, place: int) -> None:
        self.place = place

    def __get__(self, instance: tuple | None, owner: type = None) -> object:
        return self if instance is None else _plain(instance)[self.place]

    def __set__(self, instance: tuple, value: object) -> None:
        raise AttributeError("can't set attribute")


class _NamedTuple(tuple):
    __slots__ = ()

    def __new__(cls, /, *args: object, **keywords: object) -> tuple:
        if keywords or len(args) != len(cls._fields):
            given = cls._field_defaults
            given |= _arguments.bind(f'{cls._typename}.__new__', cls._fields, (), tuple(given), args, keywords)
            args = [given[name] for name in cls._fields]
        return tuple.__new__(cls, args)

    @classmethod
    @property
    def _field_defaults(cls) -> dict:
        return dict(cls._defaults)

    @classmethod
    def _make(cls, iterable: Iterable) -> tuple:
        made = tuple.__new__(cls, iterable)
        if len(_plain(made)) != len(cls._fields):
            raise TypeError(f'Expected {len(cls._fields)} arguments, got {len(_plain(made))}')
        return made

    def _replace(self, /, **changes: object) -> tuple:
        unknown = [name for name in changes if name not in self._fields]
        if unknown:
            raise ValueError(f'Got unexpected field names: {unknown!r}')
        return self._make((self._asdict() | changes).values())

    def _asdict(self) -> dict:
        return dict(zip(self._fields, _plain(self)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in zip(self._fields, _plain(self))])})"


def _name_problem(name: str, earlier: list | None) -> str | None:
    if not name.isidentifier():
        return 'Type names and field names must be valid identifiers'
    if name in _KEYWORDS.split():
        return 'Type names and field names cannot be a keyword'
    if earlier is not None and name.startswith('_'):
        return 'Field names cannot start with an underscore'
    return 'Encountered duplicate field name' if earlier and name in earlier else None


def namedtuple(typename: str, field_names: str | Iterable, *, rename: bool = False, defaults: Iterable = None,
               module: str = None) -> type:
    if problem := _name_problem(typename, None):
        raise ValueError(f'{problem}: {typename!r}')
    names = []
    for name in field_names.replace(',', ' ').split() if isinstance(field_names, str) else map(str, field_names):
        problem = _name_problem(name, names)
        if problem and not rename:
            raise ValueError(f'{problem}: {name!r}')
        names.append(f'_{len(names)}' if problem else name)
    defaults = () if defaults is None else tuple(defaults)
    if len(defaults) > len(names):
        raise TypeError('Got more default values than field names')
    return type(typename, (_NamedTuple,), {name: _TupleField(place) for place, name in enumerate(names)} | {
        '__doc__': f"{typename}({', '.join(names)}{',' * (len(names) == 1)})",
        '__module__': module or '__main__',
        '__slots__': (),
        '__match_args__': tuple(names),
        '_fields': tuple(names),
        '_typename': typename,
        '_defaults': tuple(zip(names[len(names) - len(defaults):], defaults)),
    })


__lacks__ = 'UserDict UserList UserString abc'
