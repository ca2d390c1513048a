# What the machine and compiled code call to carry out statements and expressions. This part comes first.


def _call(function: Callable, /, *args: object, **keywords: object) -> object:
    return function(*args, **keywords)


def _call_descriptor(found: object, instance: object, /, *args: object, **keywords: object) -> object:
    if hasattr(type(found), '__get__'):
        found = type(found).__get__(found, instance, type(instance))
    return found(*args, **keywords)


def _get_or_fall_back(getter: tuple, fallback: tuple) -> object:
    try:
        return _call(*getter)
    except AttributeError:
        pass
    return _call(*fallback)


def _drain(iterable: Iterable) -> list:
    items = []
    for item in iterable:
        items.append(item)
    return items


def _take(iterable: Iterable, most: int) -> list:
    items = []
    if most:
        for item in iterable:
            items.append(item)
            if len(items) == most:
                break
    return items


def _search(iterable: Iterable, wanted: object) -> bool:
    for item in iterable:
        if item is wanted or item == wanted:
            return True
        del item
    return False


def _iterate_by_index(sequence: object) -> Iterator:
    position = 0
    while True:
        try:
            item = [sequence[position]]
        except (IndexError, StopIteration):
            return
        position += 1
        yield item.pop()


def _delegate(iterator: Iterator, value: object, is_throw: bool) -> tuple:
    if is_throw and isinstance(value, GeneratorExit):
        if hasattr(iterator, 'close'):
            iterator.close()
        raise value
    if is_throw and not hasattr(iterator, 'throw'):
        raise value
    try:
        return False, iterator.throw(value) if is_throw else next(iterator) if value is None else iterator.send(value)
    except StopIteration as stop:
        return True, stop.value


def _match_sequence(subject: object, count: int, has_star: bool) -> list | None:
    # Library classes say what patterns they match with `__pattern__`.
    if isinstance(subject, (list, tuple, range)) or getattr(type(subject), '__pattern__', None) == 'sequence':
        if len(subject) >= count if has_star else len(subject) == count:
            return list(subject)
    return None


def _match_mapping(subject: object, keys: tuple) -> list | None:
    if not (isinstance(subject, dict) or getattr(type(subject), '__pattern__', None) == 'mapping') or len(subject) < len(keys):
        return None
    values = []
    for key in keys:
        if key in keys[:len(values)]:
            raise ValueError(f'mapping pattern checks duplicate key ({key!r})')
        values.append(subject.get(key, _missing))
        if values[-1] is _missing:
            return None
    return values


def _match_rest(subject: Mapping, keys: tuple) -> dict:
    return {key: subject[key] for key in subject.keys() if key not in keys}


def _match_class(subject: object, cls: type, positional_count: int, names: tuple) -> list | None:
    if not isinstance(cls, type):
        raise TypeError('called match pattern must be a type')
    if not isinstance(subject, cls):
        return None
    is_built_in = issubclass(cls, (int, float, str, bytes, tuple, list, dict, set, frozenset)) or hasattr(cls, '__contents__')
    is_own_part = is_built_in and not hasattr(cls, '__match_args__')
    positional = getattr(cls, '__match_args__', ()) if positional_count else ()
    if type(positional) is not tuple:
        raise TypeError(f'{cls.__name__}.__match_args__ must be a tuple (got {type(positional).__name__})')
    most = 1 if is_own_part else len(positional)
    if positional_count > most:
        plural = '' if most == 1 else 's'
        raise TypeError(f'{cls.__name__}() accepts {most} positional sub-pattern{plural} ({positional_count} given)')
    names = positional[:positional_count] + tuple(names)
    values = [subject] if is_own_part and positional_count else []
    for name in names:
        if names.count(name) > 1:
            raise TypeError(f'{cls.__name__}() got multiple sub-patterns for attribute {name!r}')
        values.append(getattr(subject, name, _missing))
        if values[-1] is _missing:
            return None
    return values


def _merge_keywords(into: dict, mapping: Mapping) -> dict:
    if not hasattr(mapping, 'keys'):
        raise TypeError(f'argument after ** must be a mapping, not {type(mapping).__name__}')
    for key in mapping.keys():
        if key in into:
            raise TypeError(f'got multiple values for keyword argument {key!r}')
        into[key] = mapping[key]
    return into


def _merge_dict(into: dict, mapping: Mapping) -> dict:
    if not hasattr(mapping, 'keys'):
        raise TypeError(f"'{type(mapping).__name__}' object is not a mapping")
    into.update(mapping)
    return into


def _as_exception(value: object, problem: str) -> BaseException:
    if isinstance(value, type) and issubclass(value, BaseException):
        value = value()
    if not isinstance(value, BaseException):
        raise TypeError(problem)
    return value


def _raise_from(exception: object, cause: object) -> BaseException:
    exception = _as_exception(exception, 'exceptions must derive from BaseException')
    exception.__cause__ = None if cause is None else _as_exception(cause, 'exception causes must derive from BaseException')
    exception.__suppress_context__ = True
    return exception


def _exit_with(exit: Callable, exception: BaseException) -> object:
    return exit(type(exception), exception, None)


def _reprs(container: Collection, items: tuple) -> list:
    # The call names the container so that a `repr` within can tell that it has come round again.
    return [repr(item) for item in items]


def _next_or(iterator: Iterator, default: object) -> object:
    try:
        return next(iterator)
    except StopIteration:
        return default


def _iterate_until(function: Callable, sentinel: object) -> Iterator:
    while True:
        try:
            item = [function()]
        except StopIteration:
            return
        if sentinel in item:
            return
        yield item.pop()


def _finds_attribute(getter: tuple) -> bool:
    try:
        _call(*getter)
    except AttributeError:
        return False
    return True
