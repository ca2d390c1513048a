# The builtins that run over iterables. A thread may pause inside any of them, so they delete an item once it has
# been used: left behind, it would tell apart states that are the same.


def _index(number: object) -> int:
    if not hasattr(type(number), '__index__'):
        raise TypeError(f"'{type(number).__name__}' object cannot be interpreted as an integer")
    return int(number) if isinstance(number, int) else number.__index__()


class _Iterator:
    # Not generators, because these go on after an exception and end on a `StopIteration` from the user's function.
    def __iter__(self) -> _Iterator:
        return self


class enumerate(_Iterator):
    __lacks__ = '__class_getitem__'

    def __init__(self, iterable: Iterable, start: int = 0) -> None:
        self._count = _index(start)
        self._items = iter(iterable)

    def __next__(self) -> tuple:
        item = next(self._items)
        count = self._count
        self._count = count + 1
        return count, item


class zip(_Iterator):
    __lacks__ = '__setstate__'
    _strict = False

    def __init__(self, *iterables: Iterable, strict: bool = False) -> None:
        self._sources = tuple([iter(iterable) for iterable in iterables])
        if strict:
            self._strict = True

    def __next__(self) -> tuple:
        row = ()
        try:
            for source in self._sources:
                row += (next(source),)
        except StopIteration:
            if not self._strict:
                raise
        else:
            if row:
                return row
        uneven, how = len(row), 'shorter'
        if not row:
            for uneven in range(1, len(self._sources)):
                if next(self._sources[uneven], _missing) is not _missing:
                    how = 'longer'
                    break
            else:
                raise StopIteration
        raise ValueError(f'zip() argument {uneven + 1} is {how} than argument' + (' 1' if uneven == 1 else f's 1-{uneven}'))


class map(_Iterator):
    def __init__(self, function: Callable = None, /, *iterables: Iterable) -> None:
        if not iterables:
            raise TypeError('map() must have at least two arguments.')
        self._function = function
        self._sources = tuple([iter(iterable) for iterable in iterables])

    def __next__(self) -> object:
        if len(self._sources) == 1:
            return self._function(next(self._sources[0]))
        return self._function(*[next(source) for source in self._sources])


class filter(_Iterator):
    def __init__(self, function: Callable | None, iterable: Iterable, /) -> None:
        self._accepts = bool if function is None else function
        self._items = iter(iterable)

    def __next__(self) -> object:
        for item in self._items:
            if self._accepts(item):
                return item
            del item
        raise StopIteration


def _backwards(sequence: Sequence) -> reversed:
    self = object.__new__(reversed)
    self._sequence = sequence
    self._left = len(sequence)
    return self


class reversed(_Iterator):
    __lacks__ = '__length_hint__ __setstate__'

    def __new__(cls, sequence: Sequence, /) -> Iterator:
        method = getattr(type(sequence), '__reversed__', _missing)
        if method is None or method is _missing and not hasattr(type(sequence), '__getitem__'):
            raise TypeError(f"'{type(sequence).__name__}' object is not reversible")
        return _backwards(sequence) if method is _missing else method(sequence)

    def __next__(self) -> object:
        if self._left:
            self._left -= 1
            try:
                return self._sequence[self._left]
            except IndexError:
                self._left = 0
        raise StopIteration


def _dict_backwards(view: Collection, items: list, size: int) -> Iterator:
    while len(view) == size:
        if not items:
            return
        yield items.pop()
    raise RuntimeError('dictionary changed size during iteration')


class _dict(metaclass=_methods):
    __hash__ = None

    def __reversed__(self) -> Iterator:
        return _dict_backwards(_plain(self), list(_plain(self)), len(_plain(self)))


_dict_keys = _dict_items = _dict


class _dict_values(metaclass=_methods):
    __reversed__ = _dict.__reversed__


class _set(metaclass=_methods):
    __hash__ = None


class _range(metaclass=_methods):
    def __reversed__(self) -> Iterator:
        return iter(self[::-1])


def all(iterable: Iterable, /) -> bool:
    for item in iterable:
        if not item:
            return False
        del item
    return True


def any(iterable: Iterable, /) -> bool:
    for item in iterable:
        if item:
            return True
        del item
    return False


def sum(iterable: Iterable, /, start: object = 0) -> object:
    # Numbers have no identity here, so this is a quick test that runs no `__eq__`.
    if start is not 0 and isinstance(start, (str, bytes)):
        kind, empty = ('strings', '') if isinstance(start, str) else ('bytes', b'')
        raise TypeError(f"sum() can't sum {kind} [use {empty!r}.join(seq) instead]")
    for item in iterable:
        start = start + item
        del item
    return start


def _extreme(name: str, args: tuple, key: Callable | None, default: object) -> object:
    if not args:
        raise TypeError(f'{name} expected at least 1 argument, got 0')
    if len(args) > 1 and default is not _missing:
        raise TypeError(f'Cannot specify a default for {name}() with multiple positional arguments')
    best = best_rank = _missing
    for item in args[0] if len(args) == 1 else args:
        rank = item if key is None else key(item)
        if best is _missing or (rank > best_rank if name == 'max' else rank < best_rank):
            best = item
            best_rank = rank
        del item, rank
    if best is _missing and default is _missing:
        raise ValueError(f'{name}() arg is an empty sequence')
    return default if best is _missing else best


def max(*args: object, key: Callable = None, default: object = _missing) -> object:
    return _extreme('max', args, key, default)


def min(*args: object, key: Callable = None, default: object = _missing) -> object:
    return _extreme('min', args, key, default)


def _sort_by_comparing(keys: list, reverse: bool) -> list:
    # Takes the run at the front and inserts the rest by bisection. For fewer than 64 items these are the very
    # comparisons that CPython makes, which shows when `__lt__` prints, fails or lets another thread in.
    order = list(range(len(keys)))
    if reverse:
        order.reverse()
    done = 2
    falls = bool(keys[order[1]] < keys[order[0]])
    while done < len(order) and bool(keys[order[done]] < keys[order[done - 1]]) is falls:
        done += 1
    rest = order[done:]
    order = order[done - 1::-1] if falls else order[:done]
    for newcomer in rest:
        low, high = 0, len(order)
        while low < high:
            if keys[newcomer] < keys[order[(low + high) // 2]]:
                high = (low + high) // 2
            else:
                low = (low + high) // 2 + 1
        order.insert(low, newcomer)
    return order[::-1] if reverse else order


def sorted(iterable: Iterable, /, *, key: Callable = None, reverse: bool = False) -> list:
    items = list(iterable)
    reverse = bool(_index(reverse))
    keys = items if key is None else [key(item) for item in items]
    if len(items) < 2:
        return items
    return [items[place] for place in _sort_plain(keys, reverse) or _sort_by_comparing(keys, reverse)]


class _list(metaclass=_methods):
    __hash__ = None

    def sort(self, *, key: Callable = None, reverse: bool = False) -> None:
        # As in CPython, the list is empty meanwhile, so that a change to it cannot go unnoticed.
        self = _plain(self)
        items = self[:]
        self.clear()
        try:
            items = sorted(items, key=key, reverse=reverse)
            if self:
                raise ValueError('list modified during sort')
        finally:
            self[:] = items

    def __reversed__(self) -> Iterator:
        return _backwards(_plain(self))


def print(*args: object, sep: str = None, end: str = None, file: object = None, flush: bool = False) -> None:
    sep = ' ' if sep is None else _separator('sep', sep)
    end = '\n' if end is None else _separator('end', end)
    if file is None or hasattr(type(file), '__console__'):
        return _write(sep.join([str(item) for item in args]) + end)
    _print_to(file, args, sep, end, flush)


def _print_to(file: object, args: tuple, sep: str, end: str, flush: bool) -> None:
    for place in range(len(args)):
        if place:
            file.write(sep)
        file.write(str(args[place]))
    file.write(end)
    if flush:
        file.flush()


def _separator(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f'{name} must be None or a string, not {type(text).__name__}')
    return text
