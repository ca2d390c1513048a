def abstractmethod(function: Callable) -> Callable:
    function.__isabstractmethod__ = True
    return function


def _is_abstract(value: object) -> bool:
    if isinstance(value, property):
        return _is_abstract(value.fget) or _is_abstract(value.fset) or _is_abstract(value.fdel)
    if isinstance(value, (classmethod, staticmethod)):
        return _is_abstract(value.__func__)
    return getattr(value, '__isabstractmethod__', False)


class ABCMeta(type):
    def __new__(metaclass, name: str, bases: tuple, namespace: dict, /, **keywords: object) -> ABCMeta:
        cls = super().__new__(metaclass, name, bases, {'_abc_registered': (), '_abc_children': ()} | namespace, **keywords)
        abstract = [key for key in namespace if _is_abstract(namespace[key])]
        for base in bases:
            if isinstance(base, ABCMeta):
                abstract += [key for key in base.__abstractmethods__ if _is_abstract(getattr(cls, key, None))]
        cls.__abstractmethods__ = frozenset(abstract)
        if cls._abc_registered or '__subclasshook__' in namespace or '_abc_methods' in namespace:
            cls._abc_tell_ancestors()
        return cls

    def _abc_tell_ancestors(cls) -> None:
        # What counts as a subclass of this class counts as one of its ancestors too.
        for ancestor in cls.__mro__[1:]:
            if isinstance(ancestor, ABCMeta) and cls not in ancestor._abc_children:
                ancestor._abc_children += (cls,)

    def __call__(cls, /, *args: object, **keywords: object) -> object:
        if cls.__abstractmethods__:
            methods = 'method' if len(cls.__abstractmethods__) == 1 else 'methods'
            names = ', '.join(sorted(cls.__abstractmethods__))
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} with abstract {methods} {names}")
        return _construct(cls, *args, **keywords)

    def register(cls, subclass: type) -> type:
        if not isinstance(subclass, type):
            raise TypeError('Can only register classes')
        cls._abc_registered += (subclass,)
        cls._abc_tell_ancestors()
        return subclass

    def __instancecheck__(cls, instance: object) -> bool:
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, other: type) -> bool:
        if not isinstance(other, type):
            raise TypeError('issubclass() arg 1 must be a class')
        verdict = cls.__subclasshook__(other) if hasattr(cls, '__subclasshook__') else NotImplemented
        if verdict is not NotImplemented:
            return verdict
        return cls in other.__mro__ or issubclass(other, cls._abc_registered + cls._abc_children)


class ABC(metaclass=ABCMeta):
    __slots__ = ()


__lacks__ = 'abstractclassmethod abstractproperty abstractstaticmethod get_cache_token update_abstractmethods'
