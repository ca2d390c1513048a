# `Value` and `Array`. Each access is a step of its own, so `total.value += 1` is two.
from _pickling import Inherited
from _synchronize import RLock

_BITS = {'b': 8, 'h': 16, 'i': 32, 'l': 64, 'q': 64}


def _fitted(code: str, value: object) -> object:
    """What the C type makes of it."""
    if code in 'fd':
        if not isinstance(value, (int, float)):
            raise TypeError(f'must be real number, not {type(value).__name__}')
        value = float(value)
        if code == 'd' or hasattr(value, '__symbolic__') or not 1e-37 < abs(value) < 1e38:
            return value
        # Veltkamp's splitting rounds to the 24 bits of a C float.
        scaled = value * (2**29 + 1)
        return scaled - (scaled - value)
    size = 1 << _BITS[code.lower()]
    least = -size // 2 if code.islower() else 0
    return (_index(value) - least) % size + least


class _Memory(Inherited):
    __unshared__ = True

    def __init__(self, code: str, values: Iterable) -> None:
        if not (isinstance(code, str) and (code in ('f', 'd') or code.lower() in _BITS)):
            _unsupported(f'shared memory of the type {code!r}')
        self._code, self._cell = code, _new_common_handle()
        _store(self._cell, tuple([_fitted(code, value) for value in values]))

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {self._code!r}>'

    def _read(self, place: int | slice) -> object:
        return list(_load(self._cell))[place]

    def _write(self, place: int | slice, value: object) -> None:
        values = list(_load(self._cell))
        if type(place) is slice and len(value) != len(values[place]):
            raise ValueError('Can only assign sequence of same size')
        values[place] = value
        _store(self._cell, tuple(values))

    def _access(self, action: Callable, *args: object) -> object:
        _interrupt()
        return action(*args)


class _Guarded(_Memory):
    def __init__(self, raw: _Memory, lock: object) -> None:
        self._code, self._cell, self._raw, self._lock = raw._code, raw._cell, raw, RLock() if lock in (True, None) else lock

    def _access(self, action: Callable, *args: object) -> object:
        if _is_in_property():
            return action(*args)
        # Taking the lock is the switch point, unless the caller has it already.
        if _holds(self._lock._handle):
            _interrupt()
        self._lock.acquire()
        try:
            return action(*args)
        finally:
            _masked(self._lock.release)

    def get_obj(self) -> _Memory: return self._raw
    def get_lock(self) -> object: return self._lock
    def acquire(self, *args: object, **keywords: object) -> bool: return self._lock.acquire(*args, **keywords)
    def release(self) -> None: self._lock.release()
    def __enter__(self) -> bool: return self.acquire()
    def __exit__(self, *error: object) -> None: self.release()


class _Number(_Memory):
    @property
    def value(self) -> object:
        return self._access(self._read, 0)

    @value.setter
    def value(self, value: object) -> None:
        self._access(self._write, 0, _fitted(self._code, value))


class _Numbers(_Memory):
    def __len__(self) -> int:
        return self._length

    def __getitem__(self, place: int | slice) -> object:
        return self._access(self._read, place)

    def __setitem__(self, place: int | slice, value: object) -> None:
        fitted = [_fitted(self._code, it) for it in value] if type(place) is slice else _fitted(self._code, value)
        self._access(self._write, place, fitted)


class Synchronized(_Guarded, _Number):
    pass


class SynchronizedArray(_Guarded, _Numbers):
    def __len__(self) -> int:
        return len(self._raw)


def RawValue(typecode_or_type: str, value: object = 0, /) -> _Number:
    return _Number(typecode_or_type, [value])


def RawArray(typecode_or_type: str, size_or_initializer: int | Sequence) -> _Numbers:
    values = [0] * size_or_initializer if isinstance(size_or_initializer, int) else size_or_initializer
    array = _Numbers(typecode_or_type, values)
    array._length = len(values)
    return array


def Value(typecode_or_type: str, *args: object, lock: object = True) -> _Number:
    raw = RawValue(typecode_or_type, *args)
    return raw if lock is False else Synchronized(raw, lock)


def Array(typecode_or_type: str, size_or_initializer: int | Sequence, *, lock: object = True) -> _Numbers:
    raw = RawArray(typecode_or_type, size_or_initializer)
    return raw if lock is False else SynchronizedArray(raw, lock)
