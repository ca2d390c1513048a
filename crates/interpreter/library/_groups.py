# Exception groups, and what compiled code calls for `except*`.


def _is_exception_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)


def _leaves(exception: BaseException) -> list:
    if not isinstance(exception, BaseExceptionGroup):
        return [exception]
    return [leaf for member in exception.exceptions for leaf in _leaves(member)]


def _copy_history(source: BaseException, heir: BaseException, names: tuple) -> BaseException:
    for name in names:
        if name in vars(source):
            setattr(heir, name, vars(source)[name])
    return heir


def _part(group: BaseExceptionGroup, members: list) -> BaseExceptionGroup | None:
    if not members:
        return None
    part = group.derive(members)
    if not isinstance(part, BaseExceptionGroup):
        raise TypeError('derive must return an instance of BaseExceptionGroup')
    return _copy_history(group, part, ('__frames__', '__context__', '__cause__', '__notes__'))


def _split(exception: BaseException, matches: Callable) -> tuple:
    if matches(exception):
        return exception, None
    if not isinstance(exception, BaseExceptionGroup):
        return None, exception
    halves = [_split(member, matches) for member in exception.exceptions]
    return tuple([_part(exception, [pair[side] for pair in halves if pair[side] is not None]) for side in (0, 1)])


class BaseExceptionGroup(BaseException):
    __module__ = 'builtins'
    __lacks__ = 'exceptions message'

    def __new__(cls, /, *args: object, **keywords: object) -> BaseExceptionGroup:
        if len(args) != 2:
            raise TypeError(f'BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)')
        message, members = args
        if not isinstance(message, str):
            raise TypeError(f'BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}')
        if isinstance(members, dict) or not hasattr(type(members), '__getitem__'):
            raise TypeError('second argument (exceptions) must be a sequence')
        if not members:
            raise ValueError('second argument (exceptions) must be a non-empty sequence')
        for place, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f'Item {place} of second argument (exceptions) is not an exception')
        if all([isinstance(member, Exception) for member in members]):
            cls = ExceptionGroup if cls is BaseExceptionGroup else cls
        elif issubclass(cls, Exception):
            raise TypeError(f"Cannot nest BaseExceptions in {'an ExceptionGroup' if cls is ExceptionGroup else repr(cls.__name__)}")
        self = BaseException.__new__(cls, *args)
        self.message, self.exceptions = message, tuple(members)
        return self

    def __class_getitem__(cls, key: object) -> type:
        return cls

    def __str__(self) -> str:
        return f"{self.message} ({len(self.exceptions)} sub-exception{'s' if len(self.exceptions) > 1 else ''})"

    def derive(self, members: Sequence, /) -> BaseExceptionGroup:
        return BaseExceptionGroup(self.message, members)

    def split(self, condition: type | tuple | Callable, /) -> tuple:
        if all([_is_exception_class(part) for part in (condition if type(condition) is tuple else [condition])]):
            return _split(self, lambda exception: isinstance(exception, condition))
        if isinstance(condition, type) or not callable(condition):
            raise TypeError('expected a function, exception type or tuple of exception types')
        return _split(self, condition)

    def subgroup(self, condition: type | tuple | Callable, /) -> BaseExceptionGroup | None:
        return BaseExceptionGroup.split(self, condition)[0]

    def _raised_leaves(self) -> tuple:
        """The machine reports the first of these when nothing catches the group."""
        return tuple([leaf for leaf in _leaves(self) if vars(leaf).get('__frames__')])


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = 'builtins'


class _Remainder:
    """How far the `except*` clauses of one `try` have come."""

    def __init__(self, original: BaseException) -> None:
        self.original = self.unmatched = original
        self.match, self.raised, self.raised_again = None, [], []


def _take_matching(remainder: _Remainder, classes: type | tuple) -> bool:
    for cls in classes if type(classes) is tuple else [classes]:
        if not _is_exception_class(cls):
            raise TypeError('catching classes that do not inherit from BaseException is not allowed')
        if issubclass(cls, BaseExceptionGroup):
            raise TypeError('catching ExceptionGroup with except* is not allowed. Use except instead.')
    match, rest = _split(remainder.unmatched, lambda exception: isinstance(exception, classes))
    if match is None:
        return False
    if not isinstance(match, BaseExceptionGroup):
        match = _copy_history(match, BaseExceptionGroup('', (match,)), ('__frames__',))
    remainder.match, remainder.unmatched = match, rest
    return True


def _raise_match(remainder: _Remainder) -> None:
    raise remainder.match


def _note_raised(remainder: _Remainder, exception: BaseException) -> None:
    is_passed_on = exception is remainder.match and isinstance(remainder.original, BaseExceptionGroup)
    (remainder.raised_again if is_passed_on else remainder.raised).append(exception)


def _raise_remainder(remainder: _Remainder) -> None:
    # What was not handled keeps its place in the original group.
    kept = [leaf for part in remainder.raised_again + [remainder.unmatched] for leaf in _leaves(part)]
    rest = _split(remainder.original, lambda exception: _position(kept, exception) is not None)[0]
    exceptions = remainder.raised + ([] if rest is None else [rest])
    if exceptions:
        raise exceptions[0] if len(exceptions) == 1 else BaseExceptionGroup('', exceptions)
