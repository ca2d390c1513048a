# Every draw is a choice, so a check tries every outcome. Continuous distributions have too many, and are left out,
# except as the length of a sleep.


def seed(a: object = None, version: int = 2) -> None:
    pass


class _Duration:
    __duration__ = True

    def _scaled(self, number: float) -> _Duration:
        return self

    def _refuse(self, *args: object) -> None:
        _unsupported('a number from random.random or random.uniform as anything but the length of a sleep')

    __add__ = __radd__ = __mul__ = __rmul__ = __truediv__ = _scaled
    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = __format__ = _refuse
    __int__ = __float__ = __round__ = __sub__ = __rsub__ = __rtruediv__ = __floordiv__ = __mod__ = __pow__ = _refuse
    __neg__ = __abs__ = __trunc__ = __floor__ = __ceil__ = __getattr__ = _refuse


def random() -> _Duration:
    return _Duration()


def uniform(a: float, b: float) -> _Duration:
    return _Duration()


def _values(sequence: Sequence) -> Sequence:
    return sequence if type(sequence) in (list, tuple, range, str) else [sequence[place] for place in range(len(sequence))]


def choice(seq: Sequence) -> object:
    if not len(seq):
        raise IndexError('Cannot choose from an empty sequence')
    return _choose_among(_values(seq))


def _whole(number: int, name: str) -> int:
    if isinstance(number, float):
        if not number.is_integer():
            raise ValueError(f'non-integer {name} for randrange()')
        return int(number)
    return _index(number)


def _range_of(start: int, stop: int | None, step: int) -> range:
    if stop is None and step != 1:
        raise TypeError('Missing a non-None stop argument')
    if step == 0:
        raise ValueError('zero step for randrange()')
    start = _whole(start, 'arg 1')
    values = range(start) if stop is None else range(start, _whole(stop, 'stop'), _whole(step, 'step'))
    if not values:
        bounds = f' ({start}, {values.stop}, {values.stop - start})' if stop is not None and step == 1 else ''
        raise ValueError(f'empty range for randrange(){bounds}')
    return values


def randrange(start: int, stop: int = None, step: int = 1) -> int:
    return _choose_among(_range_of(start, stop, step))


def randint(a: int, b: int) -> int:
    return _choose_among(_range_of(a, b + 1, 1))


def getrandbits(k: int, /) -> int:
    if _index(k) < 0:
        raise ValueError('number of bits must be non-negative')
    # A byte at a time, so that a run can draw more bits than one state has room for choices.
    bits = 0
    while k:
        bits = bits << min(k, 8) | _choose_among(range(1 << min(k, 8)))
        k -= min(k, 8)
    return bits


def shuffle(x: list) -> None:
    # The list changes only at the end, so the states on the way differ only in the order chosen so far.
    for place, item in enumerate(sample(_values(x), len(x))):
        x[place] = item


def sample(population: Sequence, k: int, *, counts: Iterable = None) -> list:
    if isinstance(population, dict) or not hasattr(type(population), '__getitem__'):
        raise TypeError('Population must be a sequence.  For dicts or sets, use sorted(d).')
    left = list(_values(population)) if counts is None else _repeated(population, list(counts), 'counts')
    if not 0 <= k <= len(left):
        raise ValueError('Sample larger than population or is negative')
    return [_draw(left) for _ in range(k)]


def _draw(left: list) -> object:
    return left.pop(_position(left, _choose_among(left)) if len(left) > 1 else 0)


def _repeated(population: Sequence, counts: list, name: str) -> list:
    if len(counts) != len(population):
        raise ValueError(f'The number of {name} does not match the population')
    if sum(counts) <= 0:
        raise ValueError(f'Total of {name} must be greater than zero')
    return [item for item, count in zip(_values(population), counts) for _ in range(count)]


def _as_counts(weights: list) -> list:
    """The smallest whole numbers in the same proportions. An item that is offered twice has twice the weight."""
    total = sum(weights)
    if total <= 0:
        return weights
    if min(weights) < 0:
        _unsupported('random.choices with a negative weight')
    for parts in range(1, 1001):
        counts = [round(weight * parts / total) for weight in weights]
        if all([abs(weight * parts / total - count) <= 1e-9 * count for weight, count in zip(weights, counts)]):
            return counts
    _unsupported('random.choices with weights that are finer than one in 1,000')


def _weighted(population: Sequence, weights: Iterable | None, cumulative: Iterable | None) -> Sequence:
    if cumulative is not None:
        if weights is not None:
            raise TypeError('Cannot specify both weights and cumulative weights')
        cumulative = list(cumulative)
        weights = [high - low for low, high in zip([0] + cumulative, cumulative)]
    return population if weights is None else _repeated(population, _as_counts(list(weights)), 'weights')


def choices(population: Sequence, weights: Iterable = None, *, cum_weights: Iterable = None, k: int = 1) -> list:
    population = _weighted(population, weights, cum_weights)
    return [choice(population) for _ in range(k)]


__lacks__ = '''
    BPF LOG4 NV_MAGICCONST RECIP_BPF Random SG_MAGICCONST SystemRandom TWOPI betavariate expovariate gammavariate gauss
    getstate lognormvariate normalvariate paretovariate randbytes setstate triangular vonmisesvariate weibullvariate
'''
