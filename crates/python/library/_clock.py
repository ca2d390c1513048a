# Times. The kernel knows how far apart readings must be (`clock.rs`), but only in a program that compares them.
from _unknown import INFINITY, Unknown, is_unknown

_SOURCE = 'a time from the clock'
# Whichever clock it is, its zero lies at least this many seconds back.
_LEAST_READING = 1e6
_LONGEST = 1e18
_DAY, _MONTH = 'Thursday', 'January'
# What `strftime` gives for the moment that every time prints as.
_FIELDS = {
    'Y': '1970', 'y': '70', 'm': '01', 'd': '01', 'e': ' 1', 'j': '001', 'H': '00', 'I': '12', 'M': '00', 'S': '00',
    'f': '000000', 'p': 'AM', 'a': _DAY[:3], 'A': _DAY, 'b': _MONTH[:3], 'B': _MONTH, 'w': '4', 'Z': 'UTC', 'z': '+0000',
    'F': '1970-01-01', 'T': '00:00:00', 'X': '00:00:00', 'x': '01/01/70', 'D': '01/01/70', 'R': '00:00',
    'c': 'Thu Jan  1 00:00:00 1970', '%': '%',
}


def read(clock: str, unit: float = 1.0) -> Unknown:
    """`unit` is what a second counts for."""
    if not _compares_times():
        return unrelated(unit, _LEAST_READING)
    _interrupt()
    return _Time(((_read_clock(False), clock, unit),), 0 * unit)


def unrelated(unit: float, least: float = 0) -> Unknown:
    return Unknown(_SOURCE, 0 * unit, least * unit)


def field(shown: int, most: int) -> Unknown:
    return Unknown(_SOURCE, shown, shown, most)


def require_reading(seconds: object) -> None:
    if seconds is not None and not is_unknown(seconds):
        _unsupported('the date of a time that does not come from the clock')


def format_time(template: str) -> str:
    if _compares_dates():
        _unsupported('comparing the text of a date')
    text, *rest = template.replace('%%', '\0').split('%')
    for part in rest:
        if part[:1] not in _FIELDS:
            _unsupported(f'%{part[:1]} in strftime')
        text += _FIELDS[part[0]] + part[1:]
    return text.replace('\0', '%')


def _comes_after(later: object, earlier: object, nanoseconds: int) -> bool:
    """Whether it does by at least so many. Where both answers are possible it is a choice, which then stands."""
    least, least_back = _least_gap(later, earlier), _least_gap(earlier, later)
    if least is not None and least >= nanoseconds:
        return True
    if least_back is not None and least_back > -nanoseconds:
        return False
    # The question is put from the later reading's side, so that `timeout yes` always means that more time has passed.
    if _times_out() != (least is None or (least_back is not None and least_back > least)):
        _require_gap(later, earlier, nanoseconds)
        return True
    _require_gap(earlier, later, 1 - nanoseconds)
    return False


class _Time(Unknown):
    """A sum of an offset and of readings, each with its clock and a factor."""

    _source = _SOURCE

    def __init__(self, terms: tuple, offset: float) -> None:
        self.__symbolic__, self._terms, self._shown = type(offset), terms, offset

    def _interval(self) -> tuple | None:
        """If it is `(a - b) * factor + offset` for two readings of one clock: `a`, `b` and the positive factor."""
        if len(self._terms) == 2:
            first, second = self._terms[::1 if self._terms[0][2] > 0 else -1]
            if first[1] == second[1] and first[2] == -second[2]:
                return first[0], second[0], first[2]
        return None

    def _range(self) -> tuple:
        if len(self._terms) == 1:
            bound = self._terms[0][2] * _LEAST_READING + self._shown
            return (bound, INFINITY) if self._terms[0][2] > 0 else (-INFINITY, bound)
        if self._interval() is None:
            return -INFINITY, INFINITY
        first, second, factor = self._interval()
        least, least_back = _least_gap(first, second), _least_gap(second, first)
        return (-INFINITY if least is None else least * factor / 1e9 + self._shown,
                INFINITY if least_back is None else self._shown - least_back * factor / 1e9)

    def _least(self) -> float:
        # A wait for what is left until a deadline lasts until that deadline.
        first, _, factor = self._interval() or (None, None, 0)
        if factor == 1 and abs(self._shown * 1e9) < _LONGEST:
            _require_gap(None, first, round(self._shown * 1e9))
        return self._range()[0]

    def _scaled(self, factor: float, offset: float) -> _Time:
        terms = ()
        for reading, clock, own in self._terms:
            terms += ((reading, clock, own * factor),)
        return _Time(terms, self._shown * factor + offset)

    def _plus(self, other: Unknown) -> Unknown | float:
        if not hasattr(other, '_terms'):
            return Unknown._plus(self, other)
        terms, readings = list(self._terms), [term[0] for term in self._terms]
        for reading, clock, factor in other._terms:
            place = _position(readings, reading)
            if place is None:
                terms.append((reading, clock, factor))
            else:
                terms[place] = (reading, clock, terms[place][2] + factor)
        terms = tuple([term for term in terms if term[2]])
        if len(terms) > 3:
            # No comparison could be decided for it, and a running total must not hold on to its readings.
            return Unknown._plus(self, other)
        return _Time(terms, self._shown + other._shown) if terms else self._shown + other._shown

    def _is_below_zero(self, or_equal: bool) -> bool:
        if self._interval() is None:
            return Unknown._is_below_zero(self, or_equal)
        first, second, factor = self._interval()
        limit = -self._shown / factor * 1e9
        return limit > 0 if abs(limit) > _LONGEST else not _comes_after(first, second, round(limit) + or_equal)
