class Error(Exception):
    pass


def _is_shared(value: object) -> bool:
    """Whether a copy of this is the value itself."""
    atoms = (int, bool, float, str, bytes, range, property, type(None), type(...), type(NotImplemented), type(copy), type(len))
    return type(value) in atoms or isinstance(value, type)


def _shell(value: object) -> object:
    """A new object with the same items and attributes."""
    kind = type(value)
    if kind in (list, dict, set):
        return value.copy()
    if kind.__module__ == 'builtins' and kind.__name__ in ('generator', 'module', 'dict_keys', 'dict_values', 'dict_items'):
        raise TypeError(f'cannot pickle {kind.__name__!r} object')
    if kind is type(iter(())):
        _unsupported('copying an iterator')
    for hook in ('__reduce__', '__reduce_ex__', '__getstate__', '__setstate__', '__getnewargs__'):
        if hasattr(kind, hook):
            _unsupported(hook)
    return _copy_instance(value)


def copy(x: object) -> object:
    if _is_shared(x) or type(x) in (tuple, frozenset, slice, _method_type):
        return x
    return type(x).__copy__(x) if hasattr(type(x), '__copy__') else _shell(x)


_method_type = type(_bind(copy, copy))


def deepcopy(x: object, memo: dict = None) -> object:
    if _is_shared(x):
        return x
    if memo is None:
        memo = {}
    # `id` would leave its mark on the state, so originals and copies are listed side by side under a key of our own.
    originals, copies = memo.setdefault(Error, ([], []))
    place = _position(originals, x)
    if place is not None:
        return copies[place]
    if len(memo) > 1 and id(x) in memo:
        return memo[id(x)]

    if hasattr(type(x), '__deepcopy__'):
        return _note(memo, x, x.__deepcopy__(memo))
    if type(x) is _method_type:
        return _bind(x.__func__, deepcopy(x.__self__, memo))
    if type(x) is slice:
        return slice(*deepcopy((x.start, x.stop, x.step), memo))
    if isinstance(x, (tuple, frozenset)):
        items = [deepcopy(item, memo) for item in _plain(x)]
        # It may have been copied meanwhile, through a cycle.
        place = _position(originals, x)
        if place is not None:
            return copies[place]
        made = _note(memo, x, (tuple if isinstance(x, tuple) else frozenset).__new__(type(x), items))
    else:
        made = _note(memo, x, _shell(x))
    for name, value in list(_attributes(x).items()):
        _attributes(made)[name] = deepcopy(value, memo)
    _copy_items(_plain(x), _plain(made), memo)
    return made


def _note(memo: dict, original: object, made: object) -> object:
    memo[Error][0].append(original)
    memo[Error][1].append(made)
    return made


def _copy_items(source: object, target: object, memo: dict) -> None:
    if type(source) is list:
        target[:] = [deepcopy(item, memo) for item in source]
    elif type(source) is set:
        target.clear()
        target.update([deepcopy(item, memo) for item in source])
    elif type(source) is dict:
        target.clear()
        for key, value in source.items():
            target[deepcopy(key, memo)] = deepcopy(value, memo)


__lacks__ = 'dispatch_table error'
