# Those of `threading`, on handles that all processes have in common.
import threading
from _pickling import Inherited


class Lock(Inherited, threading.Lock):
    def __init__(self) -> None:
        self._handle = _new_common_handle()

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        return _timed(timeout if block else None, _acquire, self._handle, self._is_reentrant, not block or timeout is not None)

    def _refuse_release(self) -> None:
        assert not self._is_reentrant, 'attempt to release recursive lock not owned by thread'
        raise ValueError('semaphore or lock released too many times')


class RLock(Lock):
    _is_reentrant = True


class Condition(Inherited, threading.Condition):
    def __init__(self, lock: Lock | None = None) -> None:
        self._lock, self._queue = lock or RLock(), _new_common_handle()

    def _switch_holding_lock(self, action: str) -> None:
        assert _holds(self._lock._handle), 'must acquire() condition before using wait()' if action == 'wait' else 'lock is not owned'
        _interrupt()


class Semaphore(Inherited, threading.Semaphore):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError('semaphore initial value must be >= 0')
        self._counter = _new_common_handle()
        _set_count(self._counter, _index(value))

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        return threading.Semaphore.acquire(self, block, timeout if block else None)

    def get_value(self) -> int:
        _interrupt()
        return _count(self._counter)


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        Semaphore.__init__(self, value)
        self._most = value


class Event(Inherited, threading.Event):
    def __init__(self) -> None:
        self._is_set, self._queue = _new_common_handle(), _new_common_handle()

    @property
    def _flag(self) -> bool:
        return bool(_peek(self._is_set) if _is_aside() else _count(self._is_set))

    @_flag.setter
    def _flag(self, flag: bool) -> None:
        _set_count(self._is_set, flag)

    def wait(self, timeout: float | None = None) -> bool:
        # Unlike a thread's, it looks at the flag again on waking.
        threading.Event.wait(self, timeout)
        return self._flag


_FILLING, _DRAINING, _RESETTING, _BROKEN = range(4)


class Barrier(Inherited):
    __unshared__ = True

    def __init__(self, parties: int, action: Callable | None = None, timeout: float | None = None) -> None:
        self.parties, self._action, self._timeout, self._changes = parties, action, timeout, Condition()
        self._phase, self._inside = _new_common_handle(), _new_common_handle()

    def _is(self, *phases: int) -> bool:
        return _count(self._phase) in phases

    def _enter(self, phase: int) -> None:
        _set_count(self._phase, phase)
        _masked(self._changes.notify_all)

    def wait(self, timeout: float | None = None) -> int:
        self._changes.acquire()
        try:
            while self._is(_DRAINING, _RESETTING):
                _masked(self._changes.wait)
            if self._is(_BROKEN):
                raise threading.BrokenBarrierError
            return self._pass(self._timeout if timeout is None else timeout)
        finally:
            _masked(self._changes.release)

    def _pass(self, timeout: float | None) -> int:
        place = _count(self._inside)
        _up(self._inside, 1)
        try:
            if place + 1 == self.parties:
                if self._action:
                    self._action()
                self._enter(_DRAINING)
            while self._is(_FILLING) and self._changes.wait(timeout):
                pass
            if not self._is(_DRAINING):
                raise threading.BrokenBarrierError
            return place
        except BaseException:
            if self._is(_FILLING):
                self._enter(_BROKEN)
            raise
        finally:
            _take_one(self._inside)
            if not _count(self._inside) and self._is(_DRAINING, _RESETTING):
                self._enter(_FILLING)

    def abort(self) -> None:
        with self._changes:
            self._enter(_BROKEN)

    def reset(self) -> None:
        with self._changes:
            self._enter(_FILLING if not _count(self._inside) else _DRAINING if self._is(_DRAINING) else _RESETTING)

    @property
    def n_waiting(self) -> int:
        _interrupt()
        return _count(self._inside) if self._is(_FILLING) else 0

    @property
    def broken(self) -> bool:
        _interrupt()
        return self._is(_BROKEN)
