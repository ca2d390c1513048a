pi = 3.141592653589793
e = 2.718281828459045
tau = 2 * pi
inf = float('inf')
nan = float('nan')


def _real(x: object) -> float:
    if type(x) is float:
        return x
    if not hasattr(type(x), '__float__') and not hasattr(type(x), '__index__'):
        raise TypeError(f'must be real number, not {type(x).__name__}')
    return float(x)


def isnan(x: float, /) -> bool:
    return _real(x) != _real(x)


def isinf(x: float, /) -> bool:
    return abs(_real(x)) == inf


def isfinite(x: float, /) -> bool:
    return abs(_real(x)) < inf


def _checked(name: str, *args: float) -> float:
    result = _float_math(name, *[_real(x) for x in args])
    if abs(result) < inf:
        return result
    if result != result and not any([isnan(x) for x in args]):
        raise ValueError('math domain error')
    if result == result and all([isfinite(x) for x in args]):
        is_pole = name.startswith('log') or name == 'pow' and args[0] == 0
        raise ValueError('math domain error') if is_pole else OverflowError('math range error')
    return result


def sqrt(x: float, /) -> float: return _checked('sqrt', x)
def cbrt(x: float, /) -> float: return _checked('cbrt', x)
def exp(x: float, /) -> float: return _checked('exp', x)
def exp2(x: float, /) -> float: return _checked('pow', 2, x)
def expm1(x: float, /) -> float: return _checked('expm1', x)
def log1p(x: float, /) -> float: return _checked('log1p', x)
def log2(x: float, /) -> float: return _logarithm('log2', x)
def log10(x: float, /) -> float: return _logarithm('log10', x)
def sin(x: float, /) -> float: return _checked('sin', x)
def cos(x: float, /) -> float: return _checked('cos', x)
def tan(x: float, /) -> float: return _checked('tan', x)
def asin(x: float, /) -> float: return _checked('asin', x)
def acos(x: float, /) -> float: return _checked('acos', x)
def atan(x: float, /) -> float: return _checked('atan', x)
def sinh(x: float, /) -> float: return _checked('sinh', x)
def cosh(x: float, /) -> float: return _checked('cosh', x)
def tanh(x: float, /) -> float: return _checked('tanh', x)
def atan2(y: float, x: float, /) -> float: return _checked('atan2', y, x)
def pow(x: float, y: float, /) -> float: return _checked('pow', x, y)
def fmod(x: float, y: float, /) -> float: return _checked('fmod', x, y)
def copysign(x: float, y: float, /) -> float: return _checked('copysign', x, y)
def fabs(x: float, /) -> float: return abs(_real(x))
def degrees(x: float, /) -> float: return _real(x) * (180 / pi)
def radians(x: float, /) -> float: return _real(x) * (pi / 180)


def _logarithm(name: str, x: float) -> float:
    if isinstance(x, int) and x.bit_length() > 1023:
        # Too large for a float.
        return _checked(name, x / (1 << x.bit_length())) + _checked(name, 2) * x.bit_length()
    return _checked(name, x)


def log(x: float, base: float = _missing, /) -> float:
    return _logarithm('log', x) if base is _missing else _logarithm('log', x) / _logarithm('log', base)


def _whole(x: float, method: str, direction: int) -> int:
    if type(x) is not float and hasattr(type(x), method):
        return getattr(x, method)()
    if isinstance(x, int):
        return int(x)
    whole = int(_real(x))
    return whole + direction if (_real(x) - whole) * direction > 0 else whole


def floor(x: float, /) -> int: return _whole(x, '__floor__', -1)
def ceil(x: float, /) -> int: return _whole(x, '__ceil__', 1)


def trunc(x: float, /) -> int:
    if not isinstance(x, (int, float)) and not hasattr(type(x), '__trunc__'):
        raise TypeError(f"type {type(x).__name__} doesn't define __trunc__ method")
    return _whole(x, '__trunc__', 0)


def modf(x: float, /) -> tuple:
    x = _real(x)
    fraction = copysign(0, x) if isinf(x) else fmod(x, 1)
    return fraction, copysign(x - fraction, x)


def gcd(*integers: int) -> int:
    divisor = 0
    for other in integers:
        other = abs(_index(other))
        while other:
            divisor, other = other, divisor % other
    return divisor


def lcm(*integers: int) -> int:
    multiple = 1
    for other in integers:
        multiple = abs(multiple * _index(other)) // (gcd(multiple, other) or 1)
    return multiple


def isqrt(n: int, /) -> int:
    n = _index(n)
    if n < 0:
        raise ValueError('isqrt() argument must be nonnegative')
    root = 1 << (n.bit_length() + 1) // 2
    while root * root > n:
        root = (root + n // root) // 2
    return root


def prod(iterable: Iterable, /, *, start: object = 1) -> object:
    for item in iterable:
        start = start * item
        del item
    return start


def factorial(n: int, /) -> int:
    if _index(n) < 0:
        raise ValueError('factorial() not defined for negative values')
    return prod(range(2, _index(n) + 1))


def _counts(n: int, k: int) -> tuple:
    for name, count in (('n', _index(n)), ('k', _index(k))):
        if count < 0:
            raise ValueError(f'{name} must be a non-negative integer')
    return _index(n), _index(k)


def perm(n: int, k: int = None, /) -> int:
    if k is None:
        return factorial(n)
    n, k = _counts(n, k)
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int, /) -> int:
    n, k = _counts(n, k)
    return perm(n, min(k, n - k)) // factorial(min(k, n - k)) if k <= n else 0


def _exact(x: float) -> int:
    """Every finite float is a whole number of 2 ** -1074."""
    numerator, denominator = x.as_integer_ratio()
    return (numerator << 1074) // denominator


def fsum(iterable: Iterable, /) -> float:
    terms = [_real(x) for x in iterable]
    if inf in terms and -inf in terms:
        raise ValueError('-inf + inf in fsum')
    return sum([x for x in terms if not isfinite(x)]) or sum([_exact(x) for x in terms]) / (1 << 1074)


def hypot(*coordinates: float) -> float:
    sizes = [fabs(x) for x in coordinates]
    if not all([isfinite(x) for x in sizes]):
        return inf if inf in sizes else nan
    return isqrt(sum([_exact(x) ** 2 for x in sizes])) / (1 << 1074)


def dist(p: Iterable, q: Iterable, /) -> float:
    p, q = tuple(p), tuple(q)
    if len(p) != len(q):
        raise ValueError('both points must have the same number of dimensions')
    return hypot(*[_real(a) - _real(b) for a, b in zip(p, q)])


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError('tolerances must be non-negative')
    a, b = _real(a), _real(b)
    return a == b or isfinite(a) and isfinite(b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


__lacks__ = 'acosh asinh atanh erf erfc frexp gamma ldexp lgamma nextafter remainder ulp'
