# `__slots__`. A class holds a marker for each slot, and the machine keeps the value among the instance's attributes.


def _describe_slot(self: _Slot) -> str:
    return f'<member {self.__name__!r} of {self._owner!r} objects>'


_Slot = _plain_class('member_descriptor', (), {
    '__constant__': True, '__slot__': True, '__repr__': _describe_slot,
    '__lacks__': '__delete__ __get__ __objclass__ __qualname__ __set__',
})


def _new_slot(name: str, owner: str) -> _Slot:
    slot = _Slot()
    slot.__name__, slot._owner = name, owner
    return slot


def _add_slots(owner: str, bases: tuple, namespace: dict) -> None:
    names = namespace['__slots__']
    names = [names] if isinstance(names, str) else list(names)
    for base in bases if names else ():
        if issubclass(base, (int, bytes, tuple, type)):
            raise TypeError(f'nonempty __slots__ not supported for subtype of {base.__name__!r}')
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f'__slots__ items must be strings, not {type(name).__name__!r}')
        if not name.isidentifier():
            raise TypeError('__slots__ must be identifiers')
    for name in names:
        if name.startswith('__') and not name.endswith('__') and owner.lstrip('_'):
            name = f"_{owner.lstrip('_')}{name}"
        if name == '__dict__':
            namespace['__has_dict__'] = True
        elif name != '__weakref__':
            # Every class body sets these two, where CPython's may not.
            is_implied = name == '__qualname__' or name == '__doc__' and namespace[name] is None
            if name in namespace and not is_implied and type(namespace[name]) is not _Slot:
                raise ValueError(f'{name!r} in __slots__ conflicts with class variable')
            if name != '__qualname__':
                namespace[name] = _new_slot(name, owner)


def _check_layout(bases: tuple) -> None:
    """The ancestors that have slots must all be those of one base."""
    lines = [[cls for cls in base.__mro__ if _has_slots(cls)] for base in bases if isinstance(base, type)]
    longest = max(lines, key=len, default=())
    if any(cls not in longest for line in lines for cls in line):
        raise TypeError('multiple bases have instance lay-out conflict')


def _has_slots(cls: type) -> bool:
    return hasattr(cls, '__slots__') and _Slot in [type(value) for value in vars(cls).values()]
