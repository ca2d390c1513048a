# Every draw is a choice, so a check tries every outcome. A fraction has too many, so it gets no value, and each
# comparison of it is a choice instead.
from _unknown import Unknown as _Unknown

_MOST_WHOLE_VALUES = 100


def seed(a: object = None, version: int = 2) -> None:
    pass


class _Fraction:
    """Where between 0 and 1 a draw can still lie, after the comparisons so far."""

    __unshared__ = True

    def __init__(self) -> None:
        self._span = (0.0, 1.0)

    def is_below(self, limit: float) -> bool:
        # Two ways of working out one limit must not leave a sliver between them.
        (low, high), limit = self._span, round(limit, 14)
        if not low < limit < high:
            return limit >= high
        is_below = _happens((limit - low) / (high - low))
        self._span = (low, limit) if is_below else (limit, high)
        return is_below


class _Draw(_Unknown):
    """A fraction times a factor, plus an offset."""

    _source = 'a number from random.random or random.uniform'

    def __init__(self, fraction: _Fraction, factor: float, offset: float) -> None:
        self.__symbolic__, self._fraction, self._factor, self._offset = float, fraction, factor, offset

    def __shown__(self) -> float:
        low, high = self._range()
        return (low + high) / 2

    def _range(self) -> tuple:
        low, high = self._fraction._span[::1 if self._factor > 0 else -1]
        return low * self._factor + self._offset, high * self._factor + self._offset

    def _scaled(self, factor: float, offset: float) -> _Draw:
        return _Draw(self._fraction, self._factor * factor, self._offset * factor + offset)

    def _plus(self, other: _Unknown) -> _Unknown | float:
        if getattr(other, '_fraction', None) is not self._fraction:
            return _Unknown._plus(self, other)
        factor, offset = self._factor + other._factor, self._offset + other._offset
        return _Draw(self._fraction, factor, offset) if factor else float(offset)

    def _is_below_zero(self, or_equal: bool) -> bool:
        return self._fraction.is_below(-self._offset / self._factor) == (self._factor > 0)

    def _is_zero(self) -> bool:
        return False

    def __floor__(self) -> int:
        low, high = self._range()
        if high - low > _MOST_WHOLE_VALUES:
            return _Unknown.__floor__(self)
        whole = int(low // 1)
        while not self < whole + 1:
            whole += 1
        return whole

    def __trunc__(self) -> int:
        return self.__ceil__() if self < 0 else self.__floor__()

    def __round__(self, digits: int | None = None) -> _Unknown | int:
        return (self + 0.5).__floor__() if digits is None else _Unknown.__round__(self, digits)


def random() -> _Draw:
    return _Draw(_Fraction(), 1.0, 0.0)


def uniform(a: float, b: float) -> _Draw:
    return a + (b - a) * random()


def expovariate(lambd: float) -> _Unknown:
    return _Unknown('a number from random.expovariate', 1.0, 0.0) / lambd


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
    BPF LOG4 NV_MAGICCONST RECIP_BPF Random SG_MAGICCONST SystemRandom TWOPI betavariate gammavariate gauss
    getstate lognormvariate normalvariate paretovariate randbytes setstate triangular vonmisesvariate weibullvariate
'''
