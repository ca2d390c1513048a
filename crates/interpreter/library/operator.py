def add(a: object, b: object, /) -> object: return a + b
def sub(a: object, b: object, /) -> object: return a - b
def mul(a: object, b: object, /) -> object: return a * b
def matmul(a: object, b: object, /) -> object: return a @ b
def truediv(a: object, b: object, /) -> object: return a / b
def floordiv(a: object, b: object, /) -> object: return a // b
def mod(a: object, b: object, /) -> object: return a % b
def pow(a: object, b: object, /) -> object: return a ** b
def lshift(a: object, b: object, /) -> object: return a << b
def rshift(a: object, b: object, /) -> object: return a >> b
def and_(a: object, b: object, /) -> object: return a & b
def or_(a: object, b: object, /) -> object: return a | b
def xor(a: object, b: object, /) -> object: return a ^ b
def concat(a: object, b: object, /) -> object: return a + b
def lt(a: object, b: object, /) -> object: return a < b
def le(a: object, b: object, /) -> object: return a <= b
def eq(a: object, b: object, /) -> object: return a == b
def ne(a: object, b: object, /) -> object: return a != b
def gt(a: object, b: object, /) -> object: return a > b
def ge(a: object, b: object, /) -> object: return a >= b
def is_(a: object, b: object, /) -> object: return a is b
def is_not(a: object, b: object, /) -> object: return a is not b

def neg(a: object, /) -> object: return -a
def pos(a: object, /) -> object: return +a
def invert(a: object, /) -> object: return ~a
def not_(a: object, /) -> object: return not a
def truth(a: object, /) -> object: return bool(a)
def index(a: object, /) -> object: return _index(a)
def abs(a: object, /) -> object: return _absolute(a)

def iadd(a: object, b: object, /) -> object: a += b; return a
def isub(a: object, b: object, /) -> object: a -= b; return a
def imul(a: object, b: object, /) -> object: a *= b; return a
def itruediv(a: object, b: object, /) -> object: a /= b; return a
def ifloordiv(a: object, b: object, /) -> object: a //= b; return a
def imod(a: object, b: object, /) -> object: a %= b; return a
def ipow(a: object, b: object, /) -> object: a **= b; return a
def ilshift(a: object, b: object, /) -> object: a <<= b; return a
def irshift(a: object, b: object, /) -> object: a >>= b; return a
def iand(a: object, b: object, /) -> object: a &= b; return a
def ior(a: object, b: object, /) -> object: a |= b; return a
def ixor(a: object, b: object, /) -> object: a ^= b; return a

def contains(a: Container, b: object, /) -> bool: return b in a
def countOf(a: Iterable, b: object, /) -> int: return list(a).count(b)
def getitem(a: object, b: object, /) -> object: return a[b]
def setitem(a: object, b: object, c: object, /) -> None: a[b] = c
def delitem(a: object, b: object, /) -> None: del a[b]
def call(obj: Callable, /, *args: object, **keywords: object) -> object: return obj(*args, **keywords)


def _absolute(a: object) -> object:
    if not hasattr(type(a), '__abs__'):
        raise TypeError(f"bad operand type for abs(): '{type(a).__name__}'")
    return type(a).__abs__(a)


class itemgetter:
    __lacks__ = '__vectorcalloffset__'

    def __init__(self, key: object, /, *more: object) -> None:
        self._keys = (key, *more)

    def __call__(self, target: object, /) -> object:
        return target[self._keys[0]] if len(self._keys) == 1 else tuple([target[key] for key in self._keys])


def _follow(target: object, path: str) -> object:
    for name in path.split('.'):
        target = getattr(target, name)
    return target


class attrgetter:
    __lacks__ = '__vectorcalloffset__'

    def __init__(self, path: str, /, *more: str) -> None:
        self._paths = (path, *more)
        if not all([isinstance(path, str) for path in self._paths]):
            raise TypeError('attribute name must be a string')

    def __call__(self, target: object, /) -> object:
        found = tuple([_follow(target, path) for path in self._paths])
        return found[0] if len(found) == 1 else found


class methodcaller:
    def __init__(self, name: str, /, *args: object, **keywords: object) -> None:
        self._name = name
        self._args = args
        self._keywords = keywords

    def __call__(self, target: object, /) -> object:
        return getattr(target, self._name)(*self._args, **self._keywords)


__lacks__ = '''
    __abs__ __add__ __and__ __call__ __concat__ __contains__ __delitem__ __floordiv__ __getitem__ __iadd__ __iand__
    __iconcat__ __ifloordiv__ __ilshift__ __imatmul__ __imod__ __imul__ __index__ __inv__ __invert__ __ior__ __ipow__
    __irshift__ __isub__ __itruediv__ __ixor__ __lshift__ __matmul__ __mod__ __mul__ __neg__ __not__ __or__ __pos__
    __pow__ __rshift__ __setitem__ __sub__ __truediv__ __xor__ iconcat imatmul indexOf inv length_hint
'''
