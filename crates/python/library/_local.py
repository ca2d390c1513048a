# `threading.local`. The instance has a dict for each thread, and its attributes are those of the caller's.

_FIRST_THREAD_ID = 1001


def _own_attributes(self: local, is_initialised: bool = False) -> dict:
    dicts, place = self._local_dicts, _thread_id() - _FIRST_THREAD_ID
    # By place, so that the order in which threads first come leaves no trace.
    dicts += [None] * (place + 1 - len(dicts))
    if dicts[place] is None:
        dicts[place] = {}
        if not is_initialised and type(self).__init__ is not object.__init__:
            self.__init__(*self._local_call[0], **self._local_call[1])
    return dicts[place]


def _inherited(self: local, name: str) -> object:
    """What the class has by this name, unless a thread's own attribute can hide that."""
    return _missing if name in self._default_names else getattr(type(self), name, _missing)


def _lacks(self: local, name: str) -> AttributeError:
    return AttributeError(f"'{'_thread._local' if type(self) is local else type(self).__name__}' object has no attribute '{name}'")


class _Default:
    """Stands for an attribute of a subclass, which would otherwise be found before the thread's own."""

    __constant__ = True

    def __init__(self, name: str, value: object) -> None:
        self.name, self.value = name, value

    def __get__(self, instance: local | None, owner: type = None) -> object:
        return self.value if instance is None else _own_attributes(instance).get(self.name, self.value)


class _OwnDict:
    __constant__ = True

    def __get__(self, instance: local | None, owner: type = None) -> dict:
        return _unsupported('the __dict__ of a subclass of threading.local') if instance is None else _own_attributes(instance)


class local:
    __unshared__, __dict__, _default_names = True, _OwnDict(), ()

    def __init_subclass__(cls) -> None:
        for name in dir(cls):
            value = _lacks if name.startswith('__') or name == '_default_names' else getattr(cls, name)
            if not (type(value) in (type(_lacks), type(_bind(_lacks, cls)), _Slot) or hasattr(type(value), '__get__')):
                setattr(cls, name, _Default(name, value))
                cls._default_names += (name,)

    def __new__(cls, /, *args: object, **keywords: object) -> local:
        if (args or keywords) and cls.__init__ is object.__init__:
            raise TypeError('Initialization arguments are not supported')
        self = object.__new__(cls)
        _attributes(self).update(_local_dicts=[], _local_call=(args, keywords))
        _own_attributes(self, True)
        return self

    def __getattr__(self, name: str) -> object:
        if name not in _own_attributes(self):
            raise _lacks(self, name)
        return _own_attributes(self)[name]

    def __setattr__(self, name: str, value: object) -> None:
        inherited = _inherited(self, name)
        if hasattr(type(inherited), '__set__'):
            return inherited.__set__(self, value)
        if inherited is not _missing:
            _unsupported(f"giving a threading.local its own '{name}', which is a method or a slot of its class,")
        _own_attributes(self)[name] = value

    def __delattr__(self, name: str) -> None:
        if hasattr(type(_inherited(self, name)), '__delete__'):
            return _inherited(self, name).__delete__(self)
        if _own_attributes(self).pop(name, _missing) is _missing:
            raise _lacks(self, name)

    def __copy__(self, memo: dict = None) -> None:
        raise TypeError("cannot pickle '_thread._local' object")

    __deepcopy__ = __copy__
