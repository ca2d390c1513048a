# Each function checks its arguments when called, and then returns a generator.


class count(_Iterator):
    def __init__(self, start: float = 0, step: float = 1) -> None:
        if not isinstance(start, (int, float)) or not isinstance(step, (int, float)):
            raise TypeError('a number is required')
        self._next = start
        self._step = step

    def __next__(self) -> float:
        number = self._next
        self._next = number + self._step
        return number

    def __repr__(self) -> str:
        return f'count({self._next!r})' if repr(self._step) == '1' else f'count({self._next!r}, {self._step!r})'


def _cycle(items: Iterator) -> Iterator:
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


def cycle(iterable: Iterable, /) -> Iterator:
    return _cycle(iter(iterable))


def _forever(item: object) -> Iterator:
    while True:
        yield item


def repeat(object: object, times: int = _missing) -> Iterator:
    return _forever(object) if times is _missing else (object for _ in range(times))


class chain:
    __lacks__ = '__class_getitem__ __iter__ __next__ __setstate__'

    def __new__(cls, *iterables: Iterable) -> Iterator:
        return cls.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables: Iterable, /) -> Iterator:
        return (item for iterable in iterables for item in iterable)


def _accumulate(items: Iterator, combine: Callable | None, total: object) -> Iterator:
    if total is not _missing:
        yield total
    for item in items:
        total = item if total is _missing else total + item if combine is None else combine(total, item)
        del item
        yield total


def accumulate(iterable: Iterable, func: Callable = None, *, initial: object = None) -> Iterator:
    return _accumulate(iter(iterable), func, _missing if initial is None else initial)


def compress(data: Iterable, selectors: Iterable) -> Iterator:
    return (item for item, is_wanted in zip(data, selectors) if is_wanted)


def _dropwhile(test: Callable, items: Iterator) -> Iterator:
    for item in items:
        if not test(item):
            yield item
            break
    for item in items:
        yield item


def dropwhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return _dropwhile(predicate, iter(iterable))


def _takewhile(test: Callable, items: Iterator) -> Iterator:
    for item in items:
        if not test(item):
            return
        yield item


def takewhile(predicate: Callable, iterable: Iterable, /) -> Iterator:
    return _takewhile(predicate, iter(iterable))


def filterfalse(predicate: Callable | None, iterable: Iterable, /) -> Iterator:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: Callable, iterable: Iterable, /) -> Iterator:
    return (function(*args) for args in iterable)


def _pairwise(items: Iterator) -> Iterator:
    for previous in items:
        for item in items:
            yield previous, item
            previous = item
        return


def pairwise(iterable: Iterable, /) -> Iterator:
    return _pairwise(iter(iterable))


def _islice(items: Iterator, start: int, stop: int | None, step: int) -> Iterator:
    # Counts down, so that an endless slice of a cycle comes back to the same state.
    left = None if stop is None else max(start, stop)
    while left != 0:
        item = next(items, _missing)
        if item is _missing:
            return
        if left is not None:
            left -= 1
        if start:
            start -= 1
        else:
            start = step - 1
            yield item
        del item


def islice(iterable: Iterable, bound: int | None, /, *more: int | None) -> Iterator:
    if len(more) > 2:
        raise TypeError(f'islice expected at most 4 arguments, got {len(more) + 2}')
    bounds = slice(bound, *more)
    for number, least, problem in (
        (bounds.stop, 0, 'Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.'),
        (bounds.start, 0, 'Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.'),
        (bounds.step, 1, 'Step for islice() must be a positive integer or None.'),
    ):
        if number is not None and not (isinstance(number, int) and number >= least):
            raise ValueError(problem)
    return _islice(iter(iterable), bounds.start or 0, bounds.stop, bounds.step or 1)


class groupby(_Iterator):
    __lacks__ = '__setstate__'

    def __init__(self, iterable: Iterable, key: Callable = None) -> None:
        self._items = iter(iterable)
        self._key_of = key
        # The next key and item, once read; and the group being handed out, as a list of its key.
        self._ahead = self._group = None

    def _continues(self, group: list) -> bool:
        if self._ahead is None:
            item = next(self._items)
            self._ahead = item if self._key_of is None else self._key_of(item), item
        return self._ahead[0] in group

    def __next__(self) -> tuple:
        finished, self._group = self._group or [], None
        while self._continues(finished):
            self._ahead = None
        self._group = [self._ahead[0]]
        return self._ahead[0], _Group(self, self._group)


class _Group(_Iterator):
    def __init__(self, parent: groupby, group: list) -> None:
        self._parent = parent
        self._group = group

    def __next__(self) -> object:
        if self._parent._group is not self._group or not self._parent._continues(self._group):
            raise StopIteration
        item = self._parent._ahead[1]
        self._parent._ahead = None
        return item


def _branch(items: Iterator, mine: list, backlogs: list) -> Iterator:
    while True:
        if not mine:
            item = next(items, _missing)
            if item is _missing:
                return
            for backlog in backlogs:
                backlog.append(item)
        yield mine.pop(0)


def tee(iterable: Iterable, n: int = 2, /) -> tuple:
    if n < 0:
        raise ValueError('n must be >= 0')
    items, backlogs = iter(iterable), [[] for _ in range(n)]
    return tuple([_branch(items, backlog, backlogs) for backlog in backlogs])


def _zip_longest(sources: list, filler: object) -> Iterator:
    while True:
        row = [_missing if source is None else next(source, _missing) for source in sources]
        sources = [None if item is _missing else source for item, source in zip(row, sources)]
        if all([source is None for source in sources]):
            return
        yield tuple([filler if item is _missing else item for item in row])


def zip_longest(*iterables: Iterable, fillvalue: object = None) -> Iterator:
    return _zip_longest([iter(iterable) for iterable in iterables], fillvalue)


def _product(pools: tuple) -> Iterator:
    if not all(pools):
        return
    places = [0] * len(pools)
    while True:
        yield tuple([pools[wheel][places[wheel]] for wheel in range(len(pools))])
        wheel = len(pools) - 1
        while wheel >= 0 and places[wheel] == len(pools[wheel]) - 1:
            places[wheel] = 0
            wheel -= 1
        if wheel < 0:
            return
        places[wheel] += 1


def product(*iterables: Iterable, repeat: int = 1) -> Iterator:
    if repeat < 0:
        raise ValueError('repeat argument cannot be negative')
    return _product(tuple([tuple(iterable) for iterable in iterables]) * repeat)


def _selections(chosen: tuple, pool: tuple, wanted: int, rest: Callable, spare: int) -> Iterator:
    """Extends `chosen` by `wanted` items. `rest` gives what stays on offer, and each later item needs `spare` of that."""
    if wanted == 0:
        yield chosen
    elif len(pool) >= wanted * spare:
        for place in range(len(pool)):
            if wanted == 1:
                yield chosen + (pool[place],)
            else:
                for selection in _selections(chosen + (pool[place],), rest(pool, place), wanted - 1, rest, spare):
                    yield selection


def _select(pool: tuple, wanted: int, rest: Callable, spare: int) -> Iterator:
    if _index(wanted) < 0:
        raise ValueError('r must be non-negative')
    return _selections((), pool, wanted, rest, spare)


def permutations(iterable: Iterable, r: int = None) -> Iterator:
    pool = tuple(iterable)
    return _select(pool, len(pool) if r is None else r, lambda pool, place: pool[:place] + pool[place + 1:], 1)


def combinations(iterable: Iterable, r: int) -> Iterator:
    return _select(tuple(iterable), r, lambda pool, place: pool[place + 1:], 1)


def combinations_with_replacement(iterable: Iterable, r: int) -> Iterator:
    return _select(tuple(iterable), r, lambda pool, place: pool[place:], 0)


__lacks__ = ''
