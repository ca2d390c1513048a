# Values on their way to another process. A pickle here is a tree of tuples, which a cell of the kernel can hold.
# As in CPython, functions and classes travel by name, and all else as a copy.
from _unknown import Unknown

_ATOMS = (type(None), bool, int, float, str, bytes, range, type(...))
_FUNCTION, _METHOD = type(lambda: None), type(_bind(lambda self: None, 0))
_NAMED, _SEEN, _BOUND, _MEMBER, _MADE = range(5)
# What a pickle and its header take in a pipe besides the value itself.
_OVERHEAD = 18


class PicklingError(Exception):
    pass


class Inherited:
    """A child gets such an object from its parent by fork, and in no other way. Only a manager's can travel."""

    _is_managed = False

    def __deepcopy__(self, memo: dict = None) -> None:
        raise RuntimeError(f'{type(self).__name__} objects should only be shared between processes through inheritance')

    __copy__ = __deepcopy__


def _named(module: str, path: str) -> object:
    first, *rest = path.split('.')
    found = _global(module, first)
    for name in rest:
        found = getattr(found, name, None)
    return found


class _Pickler:
    def __init__(self) -> None:
        self.seen, self.bytes_needed = [], _OVERHEAD

    def all(self, values: Iterable) -> tuple:
        return tuple([self.one(value) for value in values])

    def one(self, value: object) -> object:
        kind = type(value)
        self.bytes_needed += 2
        if kind in _ATOMS:
            return self.atom(value, kind)
        if kind is _FUNCTION or isinstance(value, type):
            return self.name(value)
        if kind is _METHOD or (kind is type(len) and hasattr(value, '__self__')):
            return _BOUND, self.one(value.__self__), value.__name__
        if kind is type(len):
            return value
        if isinstance(value, Inherited):
            return value if value._is_managed else value.__deepcopy__()
        if hasattr(type(kind), '__members__') or hasattr(kind, '_member_map_'):
            return _MEMBER, self.one(kind), self.one(value.value)
        place = _position(self.seen, value)
        return self.copy(value, kind) if place is None else (_SEEN, place)

    def atom(self, value: object, kind: type) -> object:
        if hasattr(value, '__symbolic__'):
            # The copy of a random number could not learn how the original has been compared.
            return Unknown._scaled(value, 1, 0) if hasattr(value, '_fraction') else value
        self.bytes_needed += (len(value.encode()) + 1 if kind is str else len(value) + 1 if kind is bytes
                              else 7 if kind is float else value.bit_length() // 8 if kind is int else -1)
        return value

    def name(self, value: object) -> object:
        module, path = value.__module__, value.__qualname__
        if '<locals>' in path:
            raise AttributeError(f"Can't pickle local object {path!r}")
        if _is_fixed(value) and '<' not in path:
            return value
        if _named(module, path) is not value:
            raise PicklingError(f"Can't pickle {value!r}: attribute lookup {path} on {module} failed")
        return _NAMED, module, path

    def copy(self, value: object, kind: type) -> tuple:
        if kind is object and _is_fixed(value):
            raise TypeError("cannot pickle '_thread.lock' object")
        if kind.__module__ == 'builtins' and kind.__name__ in ('generator', 'module', 'dict_keys', 'dict_values', 'dict_items'):
            raise TypeError(f'cannot pickle {kind.__name__!r} object')
        for hook in ('__reduce__', '__reduce_ex__', '__getstate__', '__setstate__', '__getnewargs__', '_descriptors'):
            if hasattr(kind, hook) or kind in (slice, type(iter(()))):
                _unsupported(f'sending an object of the class {kind.__name__} to another process')
        items = _plain(value)
        base = type(items) if type(items) in _ATOMS + (tuple, frozenset, list, set, dict) else object
        if base in (list, set, dict, object):
            self.seen.append(value)
        content = (None if base is object else self.atom(items, base) if base in _ATOMS
                   else self.all(items.items() if base is dict else items))
        attributes = [it for it in _attributes(value).items() if it[0] not in ('__cause__', '__context__')]
        return _MADE, self.one(kind), base, content, self.all(attributes)


def _rebuild(tree: object, seen: list) -> object:
    if type(tree) is not tuple:
        return tree
    if tree[0] == _NAMED:
        if _named(*tree[1:]) is None:
            raise AttributeError(f"Can't get attribute {tree[2]!r} on <module {tree[1]!r}>")
        return _named(*tree[1:])
    if tree[0] == _SEEN:
        return seen[tree[1]]
    if tree[0] == _BOUND:
        return getattr(_rebuild(tree[1], seen), tree[2])
    kind = _rebuild(tree[1], seen)
    if tree[0] == _MEMBER:
        return kind(_rebuild(tree[2], seen))
    base, content, attributes = tree[2:]
    if base in (list, set, dict, object):
        made = base.__new__(kind)
        seen.append(made)
        if content:
            (base.extend if base is list else base.update)(_plain(made), [_rebuild(it, seen) for it in content])
    else:
        made = base.__new__(kind, content if base in _ATOMS else [_rebuild(it, seen) for it in content])
    _attributes(made).update([_rebuild(it, seen) for it in attributes])
    return made


def dumps(value: object) -> tuple:
    """About how many bytes CPython would send, and the pickle."""
    pickler = _Pickler()
    tree = pickler.one(value)
    return pickler.bytes_needed, tree


def loads(message: tuple) -> object:
    return _rebuild(message[1], [])
