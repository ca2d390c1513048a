# Making classes and their instances.


def _plain_class(name: str, bases: tuple, namespace: dict) -> type:
    return _new_class(type, name, bases, {'__module__': 'builtins', '__qualname__': name, '__doc__': None} | namespace)


# Marks an argument that was left out. It is a class because classes cost nothing in a state.
_missing = _plain_class('missing', (), {})


def _most_derived(metaclass: type, bases: tuple) -> type:
    for base in bases:
        if issubclass(type(base), metaclass):
            metaclass = type(base)
        elif not issubclass(metaclass, type(base)):
            raise TypeError('metaclass conflict: the metaclass of a derived class must be a (non-strict) '
                            'subclass of the metaclasses of all its bases')
    return metaclass


def _build_class(body: Callable, name: str, /, *bases: type, metaclass: Callable = type, **keywords: object) -> type:
    if isinstance(metaclass, type):
        metaclass = _most_derived(metaclass, bases)
    namespace = metaclass.__prepare__(name, bases, **keywords) if metaclass is not type and hasattr(metaclass, '__prepare__') else {}
    body(namespace)
    if metaclass is type:
        return _make_class(type, name, bases, namespace, **keywords)
    return metaclass(name, bases, namespace, **keywords)


def _make_class(metaclass: type, name: str, bases: tuple, namespace: dict, /, **keywords: object) -> type:
    namespace = dict(_plain(namespace))
    namespace.setdefault('__qualname__', name)
    namespace.setdefault('__module__', '__main__')
    namespace.setdefault('__doc__', None)
    if '__eq__' in namespace:
        namespace.setdefault('__hash__', None)
    for hook in ('__init_subclass__', '__class_getitem__'):
        if type(namespace.get(hook)) is type(_make_class):
            namespace[hook] = classmethod(namespace[hook])
    if '__slots__' in namespace:
        _add_slots(name, bases, namespace)
    if len(bases) > 1:
        _check_layout(bases)
    cls = _new_class(_most_derived(metaclass, bases), name, bases, namespace)
    for key, value in namespace.items():
        if hasattr(type(value), '__set_name__'):
            try:
                type(value).__set_name__(value, cls, key)
            except BaseException as error:
                raise RuntimeError(f'Error calling __set_name__ on {type(value).__name__!r} instance {key!r} in {name!r}') from error
    if bases or keywords:
        super(cls, cls).__init_subclass__(**keywords)
    return cls


def _delete_class_name(namespace: dict, name: str) -> None:
    if name not in namespace:
        raise NameError(f'name {name!r} is not defined')
    del namespace[name]


def _construct(cls: type, /, *args: object, **keywords: object) -> object:
    if cls.__new__ is not object.__new__:
        made = cls.__new__(cls, *args, **keywords)
    elif (args or keywords) and cls.__init__ is object.__init__:
        raise TypeError(f'{cls.__name__}() takes no arguments')
    else:
        made = object.__new__(cls)
    if (type(made) is cls or cls in type(made).__mro__) and type(made).__init__ is not object.__init__:
        result = type(made).__init__(made, *args, **keywords)
        if result is not None:
            raise TypeError(f"__init__() should return None, not '{type(result).__name__}'")
    return made


def _subscript_class(cls: type, key: object) -> object:
    if hasattr(cls, '__class_getitem__'):
        return cls.__class_getitem__(key)
    if issubclass(cls, (list, tuple, dict, set, frozenset, enumerate)) or cls is type:
        return cls
    raise TypeError(f"type '{cls.__name__}' is not subscriptable")


def _methods(name: str, bases: tuple, namespace: dict) -> type:
    # The metaclass of classes that add methods to a built-in type, which must not inherit their names.
    for key in ('__qualname__', '__module__', '__doc__'):
        namespace.pop(key, None)
    return _new_class(type, name, bases, namespace)


def _of_wrapped(self: staticmethod | classmethod, name: str) -> object:
    if name not in ('__name__', '__qualname__', '__wrapped__'):
        raise AttributeError(f'{type(self).__name__!r} object has no attribute {name!r}')
    return self.__func__ if name == '__wrapped__' else getattr(self.__func__, name)


class staticmethod:
    __lacks__ = '__func__ __isabstractmethod__ __wrapped__'
    __constant__ = True
    __getattr__ = _of_wrapped

    def __init__(self, function: Callable, /) -> None:
        self.__func__ = function

    def __get__(self, instance: object, owner: type = None) -> Callable:
        return self.__func__

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return self.__func__(*args, **keywords)


class classmethod:
    __lacks__ = '__func__ __isabstractmethod__ __wrapped__'
    __constant__ = True
    __getattr__ = _of_wrapped

    def __init__(self, function: Callable, /) -> None:
        self.__func__ = function

    def __get__(self, instance: object, owner: type = None) -> Callable:
        if owner is None:
            owner = type(instance)
        if type(self.__func__) is property:
            return self.__func__.fget(owner)
        return _bind(self.__func__, owner)


class property:
    __lacks__ = '__isabstractmethod__ fdel fget fset'
    __constant__ = True
    _name = None

    def __init__(self, fget: Callable = None, fset: Callable = None, fdel: Callable = None, doc: str = None) -> None:
        self.fget = fget
        self.fset = fset
        self.fdel = fdel
        self.__doc__ = getattr(fget, '__doc__', None) if doc is None and fget is not None else doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def _lacks(self, part: str, instance: object) -> AttributeError:
        name = '' if self._name is None else f' {self._name!r}'
        return AttributeError(f'property{name} of {type(instance).__qualname__!r} object has no {part}')

    def __get__(self, instance: object, owner: type = None) -> object:
        if instance is None:
            return self
        if self.fget is None:
            raise self._lacks('getter', instance)
        return self.fget(instance)

    def __set__(self, instance: object, value: object) -> None:
        if self.fset is None:
            raise self._lacks('setter', instance)
        self.fset(instance, value)

    def __delete__(self, instance: object) -> None:
        if self.fdel is None:
            raise self._lacks('deleter', instance)
        self.fdel(instance)

    def getter(self, fget: Callable) -> property:
        return type(self)(fget, self.fset, self.fdel, self.__doc__)

    def setter(self, fset: Callable) -> property:
        return type(self)(self.fget, fset, self.fdel, self.__doc__)

    def deleter(self, fdel: Callable) -> property:
        return type(self)(self.fget, self.fset, fdel, self.__doc__)


class _object(metaclass=_methods):
    @classmethod
    def __init_subclass__(cls, **keywords: object) -> None:
        if keywords:
            raise TypeError(f'{cls.__qualname__}.__init_subclass__() takes no keyword arguments')


class _type(metaclass=_methods):
    __call__ = _construct

    def __new__(metaclass, /, *args: object, **keywords: object) -> type:
        if len(args) != 3:
            raise TypeError('type() takes 1 or 3 arguments')
        return _make_class(metaclass, *args, **keywords)

    def __init__(cls, /, *args: object, **keywords: object) -> None:
        pass

    def __instancecheck__(cls, instance: object) -> bool:
        return cls in type(instance).__mro__

    def __subclasscheck__(cls, other: type) -> bool:
        return cls in other.__mro__

    def __subclasses__(cls) -> list:
        _unsupported('__subclasses__')

    def mro(cls) -> list:
        return list(cls.__mro__)


class _function(metaclass=_methods):
    __call__ = _call


_method = _builtin_function_or_method = _function


class _generator(metaclass=_methods):
    def close(self) -> None:
        try:
            self.throw(GeneratorExit())
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError('generator ignored GeneratorExit')


def vars(target: object = _missing, /) -> dict:
    if target is _missing:
        _unsupported('vars() without an argument')
    if not hasattr(target, '__dict__'):
        raise TypeError('vars() argument must have __dict__ attribute')
    return target.__dict__


# A state has no addresses, so `id` numbers objects in the order in which it first sees them.
_identified = None


def id(target: object, /) -> int:
    global _identified
    if _identified is None:
        _identified = []
    position = _position(_identified, target)
    if position is None:
        position = len(_identified)
        _identified.append(target)
    return position + 1


def _compute_once(owner: object, instance: object) -> object:
    """For `cached_property`. A host that has threads replaces it."""
    value = vars(instance)[owner.attrname] = owner.func(instance)
    return value
