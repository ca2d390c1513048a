# Integers that stand for many values. The kernel knows each term by its text: see `symbolic/`.
# Whatever a term cannot express takes a concrete value first, with a choice for each that is possible.
from mosaic import sys_bread as _read_block, sys_bwrite as _write_block


def sys_symbolic(name: str, low: int, high: int) -> _Term:
    low, high = _index(low), _index(high)
    if not (isinstance(name, str) and name.isidentifier()):
        raise ValueError(f"sys_symbolic() needs a name such as 'x', not {name!r}")
    if low > high:
        raise ValueError(f'sys_symbolic() has no integer from {low} to {high}')
    return _Term(_symbolic(name, low, high), int)


def _concrete(value: object) -> object:
    if hasattr(value, '__symbolic__'):
        return value.__symbolic__(_decide(value._text))
    return type(value)([_concrete(item) for item in value]) if type(value) in (tuple, frozenset) else value


def sys_bread(key: Hashable, /) -> object:
    return _read_block(_concrete(key))


def sys_bwrite(key: Hashable, value: object, /) -> None:
    return _write_block(_concrete(key), value)


def _operand(value: int) -> object:
    return value._text if hasattr(value, '__symbolic__') else int(value)


def _build(symbol: str, left: int, right: int) -> _Term:
    if symbol in ('//', '%') and right == 0:
        raise ZeroDivisionError('integer division or modulo by zero' if symbol == '//' else 'integer modulo by zero')
    if symbol in ('<<', '>>'):
        right = _index(right)
        0 >> right
        if not hasattr(left, '__symbolic__'):
            return left << right if symbol == '<<' else left >> right
    is_bool = symbol in '== != <= >=' or (symbol in '&|^' and type(left) is type(right) is bool)
    return _Term(_term(symbol, _operand(left), _operand(right)), bool if is_bool else int)


def _operator(symbol: str, plainly: Callable, is_reflected: bool = False) -> Callable:
    def method(self: _Term, other: object) -> object:
        if symbol and type(other) in (int, bool):
            return _build(symbol, other, self) if is_reflected else _build(symbol, self, other)
        if not isinstance(other, (int, float, str, bytes, list, tuple) if symbol == '*' else (int, float)):
            return NotImplemented
        return plainly(_concrete(other), _concrete(self)) if is_reflected else plainly(_concrete(self), _concrete(other))

    return method


def _both(symbol: str, plainly: Callable) -> tuple:
    return _operator(symbol, plainly), _operator(symbol, plainly, True)


class _Term:
    def __init__(self, text: str, kind: type) -> None:
        # `type` and `isinstance` give `__symbolic__`.
        self._text, self.__symbolic__ = text, kind

    __add__, __radd__ = _both('+', lambda a, b: a + b)
    __sub__, __rsub__ = _both('-', lambda a, b: a - b)
    __mul__, __rmul__ = _both('*', lambda a, b: a * b)
    __floordiv__, __rfloordiv__ = _both('//', lambda a, b: a // b)
    __mod__, __rmod__ = _both('%', lambda a, b: a % b)
    __lshift__, __rlshift__ = _both('<<', lambda a, b: a << b)
    __rshift__, __rrshift__ = _both('>>', lambda a, b: a >> b)
    __and__, __rand__ = _both('&', lambda a, b: a & b)
    __or__, __ror__ = _both('|', lambda a, b: a | b)
    __xor__, __rxor__ = _both('^', lambda a, b: a ^ b)
    __truediv__, __rtruediv__ = _both('', lambda a, b: a / b)
    _power, __rpow__ = _both('', lambda a, b: a**b)
    __eq__, __ne__ = _operator('==', lambda a, b: a == b), _operator('!=', lambda a, b: a != b)
    __lt__, __le__ = _operator('<', lambda a, b: a < b), _operator('<=', lambda a, b: a <= b)
    __gt__, __ge__ = _operator('>', lambda a, b: a > b), _operator('>=', lambda a, b: a >= b)

    def __pow__(self, other: object, modulus: object = None) -> object:
        if modulus is not None:
            return pow(_concrete(self), _concrete(other), _concrete(modulus))
        if isinstance(other, int) and not hasattr(other, '__symbolic__') and 0 < other <= 16:
            return +self if other == 1 else self ** (other - 1) * self
        return self._power(other)

    def __divmod__(self, other: object) -> tuple:
        return self // other, self % other

    def __rdivmod__(self, other: object) -> tuple:
        return other // self, other % self

    def __neg__(self) -> _Term:
        return 0 - self

    def __invert__(self) -> _Term:
        return -1 - self

    def __pos__(self) -> _Term:
        return _Term(self._text, int)

    __floor__ = __ceil__ = __trunc__ = __pos__

    def __round__(self, digits: int | None = None) -> object:
        return +self if digits is None else round(_concrete(self), digits)

    def __abs__(self) -> _Term:
        return -self if self < 0 else +self

    def __bool__(self) -> bool:
        return _concrete(self if type(self) is bool else self != 0)

    def __index__(self) -> int:
        return _decide(self._text)

    __concrete__ = _concrete

    def __hash__(self) -> int:
        return hash(_concrete(self))

    def __is__(self, other: object) -> bool:
        return type(self) is type(other) and bool(self == other)

    def __within__(self, items: range) -> bool:
        if not items:
            return False
        low, high = sorted((items[0], items[-1]))
        return bool(low <= self <= high and (abs(items.step) == 1 or (self - low) % items.step == 0))

    def __getattr__(self, name: str) -> object:
        getattr(0, name)
        return getattr(_concrete(self), name)

    def __repr__(self) -> str:
        return self.__format__('')

    def __format__(self, spec: str) -> str:
        """Text that the model could compute with must be a number's."""
        return self._text if _is_shown(not spec) else format(_concrete(self), spec)
