# Numbers whose values a state does not hold, such as times and random fractions. See `stand_ins.rs` for how they pass
# for numbers. They can always be printed, and whatever else they cannot answer for every possible value is refused.

INFINITY = float('inf')


def is_unknown(value: object) -> bool:
    return hasattr(value, '__unknown__')


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float))


def _shown(value: object) -> float:
    return value.__shown__() if is_unknown(value) else value


class Unknown:
    """All that is known of it is its bounds. A subclass knows more through `_scaled`, `_plus` and `_is_below_zero`."""

    __unknown__ = __unshared__ = True

    def __init__(self, source: str, shown: float, low: float = -INFINITY, high: float = INFINITY) -> None:
        self.__symbolic__, self._source, self._shown, self._bounds = type(shown), source, shown, (low, high)

    def __shown__(self) -> float:
        return self._shown

    def _range(self) -> tuple:
        return self._bounds

    def _least(self) -> float:
        """For a wait of this length that has just ended."""
        return self._range()[0]

    def _refuse(self, *args: object) -> None:
        _unsupported(f'this use of {self._source}')

    def _scaled(self, factor: float, offset: float) -> Unknown:
        low, high = self._range()[::1 if factor > 0 else -1]
        return Unknown(self._source, self.__shown__() * factor + offset, low * factor + offset, high * factor + offset)

    def _plus(self, other: Unknown) -> Unknown:
        (low, high), (other_low, other_high) = self._range(), other._range()
        return Unknown(self._source, self.__shown__() + other.__shown__(), low + other_low, high + other_high)

    def _is_below_zero(self, or_equal: bool) -> bool:
        low, high = self._range()
        if high < 0 or (or_equal and high == 0):
            return True
        if not (low > 0 or (low == 0 and not or_equal)):
            self._refuse()
        return False

    def _is_zero(self) -> bool:
        return self._is_below_zero(True) and not self._is_below_zero(False)

    def _derived(self, operation: Callable, *operands: object) -> Unknown:
        if not (_is_number(operands[0]) and _is_number(operands[-1])):
            return NotImplemented
        shown = [_shown(operand) for operand in operands]
        try:
            return Unknown(self._source, operation(*shown))
        except ZeroDivisionError:
            if not is_unknown(operands[-1]):
                raise
            return Unknown(self._source, 0.0)

    def __add__(self, other: object) -> Unknown:
        return self._plus(other) if is_unknown(other) else self._scaled(1, other) if _is_number(other) else NotImplemented

    def __mul__(self, other: object) -> Unknown:
        if is_unknown(other) or not _is_number(other):
            return self._derived(lambda a, b: a * b, self, other)
        return self._scaled(other, 0) if other else self.__shown__() * other

    def __truediv__(self, other: object) -> Unknown:
        if is_unknown(other) or not _is_number(other):
            return self._derived(lambda a, b: a / b, self, other)
        return self._scaled(1 / other, 0)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: object) -> Unknown: return self + -other if _is_number(other) else NotImplemented
    def __rsub__(self, other: object) -> Unknown: return (-self).__add__(other)
    def __neg__(self) -> Unknown: return self._scaled(-1, 0)
    def __pos__(self) -> Unknown: return self
    def __abs__(self) -> Unknown: return -self if self < 0 else self
    def __rtruediv__(self, other: object) -> Unknown: return self._derived(lambda a, b: a / b, other, self)
    def __floordiv__(self, other: object) -> Unknown: return self._derived(lambda a, b: a // b, self, other)
    def __rfloordiv__(self, other: object) -> Unknown: return self._derived(lambda a, b: a // b, other, self)
    def __mod__(self, other: object) -> Unknown: return self._derived(lambda a, b: a % b, self, other)
    def __pow__(self, other: object) -> Unknown: return self._derived(lambda a, b: a ** b, self, other)
    def __divmod__(self, other: object) -> tuple: return self // other, self % other

    def _compare(self, other: object, sign: int, or_equal: bool) -> bool:
        if not _is_number(other):
            return NotImplemented
        is_finite = is_unknown(other) or -INFINITY < other < INFINITY
        difference = (self - other if is_finite else -other) * sign
        return difference._is_below_zero(or_equal) if is_unknown(difference) else difference < 0 or (or_equal and difference == 0)

    def __lt__(self, other: object) -> bool: return self._compare(other, 1, False)
    def __le__(self, other: object) -> bool: return self._compare(other, 1, True)
    def __gt__(self, other: object) -> bool: return self._compare(other, -1, False)
    def __ge__(self, other: object) -> bool: return self._compare(other, -1, True)
    def __bool__(self) -> bool: return not self._is_zero()

    def __eq__(self, other: object) -> bool:
        if not _is_number(other):
            return NotImplemented
        return self is other or ((is_unknown(other) or -INFINITY < other < INFINITY) and not self - other)

    def __is__(self, other: object) -> bool:
        return _position([self], other) == 0

    def _rounded(self, rounding: Callable, *args: object) -> Unknown:
        low, high = self._range()
        low, high = rounding(low, *args) if low > -INFINITY else low, rounding(high, *args) if high < INFINITY else high
        return Unknown(self._source, rounding(self.__shown__(), *args), low, high)

    def __cast__(self, kind: type) -> Unknown:
        return self if type(self) is kind else self * 1.0 if kind is float else self.__trunc__()

    def __round__(self, digits: int | None = None) -> Unknown: return self._rounded(round, digits)
    def __trunc__(self) -> Unknown: return self._rounded(int)
    def __floor__(self) -> Unknown: return self._rounded(lambda number: int(number // 1))
    def __ceil__(self) -> Unknown: return -(-self).__floor__()
    def __repr__(self) -> str: return repr(self.__shown__())
    def __format__(self, spec: str) -> str: return format(self.__shown__(), spec)

    def __getattr__(self, name: str) -> None:
        getattr(self.__shown__(), name)
        self._refuse()

    __hash__ = __index__ = __int__ = __float__ = __concrete__ = __within__ = __rmod__ = __rpow__ = __rdivmod__ = _refuse
