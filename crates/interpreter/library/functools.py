WRAPPER_ASSIGNMENTS = ('__module__', '__name__', '__qualname__', '__doc__')
WRAPPER_UPDATES = ('__dict__',)


def update_wrapper(wrapper: Callable, wrapped: Callable, assigned: tuple = WRAPPER_ASSIGNMENTS,
                   updated: tuple = WRAPPER_UPDATES) -> Callable:
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Callable, assigned: tuple = WRAPPER_ASSIGNMENTS, updated: tuple = WRAPPER_UPDATES) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def reduce(function: Callable, iterable: Iterable, total: object = _missing, /) -> object:
    for item in iterable:
        total = item if total is _missing else function(total, item)
        del item
    if total is _missing:
        raise TypeError('reduce() of empty iterable with no initial value')
    return total


class partial:
    __lacks__ = '__class_getitem__ __setstate__ __vectorcalloffset__ args func keywords'

    def __init__(self, function: Callable, /, *args: object, **keywords: object) -> None:
        if not callable(function):
            raise TypeError('the first argument must be callable')
        if type(function) is partial:
            function, args, keywords = function.func, function.args + args, function.keywords | keywords
        self.func = function
        self.args = args
        self.keywords = keywords

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        parts = [repr(part) for part in (self.func, *self.args)] + [f'{key}={value!r}' for key, value in self.keywords.items()]
        return f"functools.partial({', '.join(parts)})"


def _memoise(function: Callable, maxsize: int | None, typed: bool) -> Callable:
    results = {}

    def wrapper(*args: object, **keywords: object) -> object:
        key = args, tuple(keywords.items())
        if typed:
            key += tuple([type(value) for value in (*args, *keywords.values())])
        elif len(args) == 1 and not keywords and type(args[0]) in (int, str):
            # As in CPython, where this keeps f(1) apart from f(1.0).
            key = args[0]
        if key not in results:
            results[key] = result = function(*args, **keywords)
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
            return result
        if maxsize is not None:
            results[key] = results.pop(key)
        return results[key]

    update_wrapper(wrapper, function)
    wrapper.cache_clear = results.clear
    wrapper.cache_info = _cache_info
    wrapper.cache_parameters = lambda: {'maxsize': maxsize, 'typed': typed}
    return wrapper


def _cache_info() -> tuple:
    # Counting hits would make every call lead to a new state.
    _unsupported('cache_info')


def lru_cache(maxsize: int | None = 128, typed: bool = False) -> Callable:
    if callable(maxsize):
        return _memoise(maxsize, 128, typed)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError('Expected first argument to be an integer, a callable, or None')
    return lambda function: _memoise(function, maxsize, typed)


def cache(function: Callable, /) -> Callable:
    return _memoise(function, None, False)


class cached_property:
    __lacks__ = '__class_getitem__ attrname lock'

    def __init__(self, func: Callable) -> None:
        self.func = func
        self.__doc__ = func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: object, owner: type = None) -> object:
        if instance is None:
            return self
        return _compute_once(self, instance)


class _Ordered:
    __lacks__ = '__call__'

    def __init__(self, compare: Callable, obj: object) -> None:
        self.compare = compare
        self.obj = obj

    def __lt__(self, other: _Ordered) -> bool:
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other: _Ordered) -> bool:
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other: _Ordered) -> bool:
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other: _Ordered) -> bool:
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other: _Ordered) -> bool:
        return self.compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp: Callable) -> Callable:
    return lambda obj: _Ordered(mycmp, obj)


def _derived_comparison(known: str, wanted: str) -> Callable:
    # A name such as `__le__` gives a direction, then whether equal values pass.
    is_opposite = known[2] != wanted[2]
    passes_equal = wanted[3] == 'e'
    is_right_for_equal = ((known[3] == 'e') != is_opposite) == passes_equal

    def compare(self: object, other: object) -> bool:
        result = getattr(type(self), known)(self, other)
        if result is NotImplemented:
            return result
        if is_opposite:
            result = not result
        if is_right_for_equal:
            return result
        return result or self == other if passes_equal else result and self != other

    return compare


def total_ordering(cls: type) -> type:
    names = ('__lt__', '__le__', '__gt__', '__ge__')
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name, None)]
    if not defined:
        raise ValueError('must define at least one ordering operation: < > <= >=')
    for name in names:
        if name not in defined:
            setattr(cls, name, _derived_comparison(defined[0], name))
    return cls


__lacks__ = '''
    GenericAlias RLock get_cache_token namedtuple partialmethod recursive_repr singledispatch singledispatchmethod
'''
