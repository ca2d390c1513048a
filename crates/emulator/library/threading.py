# No thread is switched out within this module, except at `_wait` and `_interrupt`.
import _kernel
from _kernel import _any_of, _interrupt, _own, _pick, _start, _wait

TIMEOUT_MAX = 9223372036.0
ThreadError = RuntimeError


def _names(threads: Iterable) -> str:
    return ', '.join([f't{thread - 1000}' for thread in threads])


def _may_give_up(blocking: bool, timeout: float | None) -> bool:
    if not blocking and timeout is not None:
        raise ValueError("can't specify a timeout for a non-blocking call")
    return not blocking or timeout is not None


class _Guard:
    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *error: object) -> None:
        self.release()


class Lock(_Guard):
    def __init__(self) -> None:
        self._owner, self._tag = None, _tag()

    def __repr__(self) -> str:
        return '<free>' if self._owner is None else f'<held by {_names([self._owner])}>'

    def _obstacle(self) -> tuple | None:
        return None if self._owner is None else ('lock', self, (self._owner,))

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout < 0 and timeout != -1:
            raise ValueError('timeout value must be positive')
        if not _wait(self._obstacle, _may_give_up(blocking, None if timeout == -1 else timeout), True):
            return False
        self._take(1)
        return True

    def release(self) -> None:
        _interrupt()
        _acts('aside')
        _acts('frees' if self._owner == _thread_id() else '', self)
        if self._owner is None:
            raise RuntimeError('release unlocked lock')
        self._owner = None
        _acts('')

    def locked(self) -> bool:
        _interrupt()
        return self._owner is not None

    def _is_owned(self) -> bool:
        return self._owner is not None

    def _take(self, depth: int) -> None:
        _acts('takes', self)
        self._owner = _thread_id()
        _acts('')

    def _give_up(self) -> int:
        self._owner = None
        return 1


class RLock(Lock):
    def __init__(self) -> None:
        self._owner, self._depth = None, 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._is_owned():
            self._depth += 1
            return True
        return Lock.acquire(self, blocking, timeout)

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError('cannot release un-acquired lock')
        if self._depth == 1:
            _interrupt()
            self._owner = None
        self._depth -= 1

    def _is_owned(self) -> bool:
        return self._owner == _thread_id()

    def _take(self, depth: int) -> None:
        self._owner, self._depth = _thread_id(), depth

    def _give_up(self) -> int:
        depth, self._owner, self._depth = self._depth, None, 0
        return depth


class Condition(_Guard):
    def __init__(self, lock: Lock | None = None) -> None:
        self._lock, self._waiters = RLock() if lock is None else lock, set()

    def __repr__(self) -> str:
        return repr(self._lock)[:-1] + (f', waiting: {_names(self._waiters)}>' if self._waiters else '>')

    def acquire(self, *args: object, **keywords: object) -> bool:
        return self._lock.acquire(*args, **keywords)

    def release(self) -> None:
        self._lock.release()

    def _require_lock(self, action: str) -> None:
        if not self._lock._is_owned():
            raise RuntimeError(f'cannot {action} on un-acquired lock')

    def _unnotified(self) -> tuple | None:
        return ('condition', self, ()) if _thread_id() in self._waiters else None

    def wait(self, timeout: float | None = None) -> bool:
        self._require_lock('wait')
        _interrupt()
        depth, is_notified = self._lock._give_up(), True
        self._waiters.add(_thread_id())
        if timeout is not None or _kernel._wakes_spuriously:
            is_notified = _wait(self._unnotified, True)
            self._waiters.discard(_thread_id())
        _wait(lambda: self._unnotified() or self._lock._obstacle())
        self._lock._take(depth)
        return is_notified or timeout is None

    def wait_for(self, predicate: Callable, timeout: float | None = None) -> object:
        while not (result := predicate()):
            # The time can also run out just after a notification.
            if not self.wait(timeout) or (timeout is not None and _pick('timeout', [False, True], ['no', 'yes'])):
                return predicate()
        return result

    def notify(self, n: int = 1) -> None:
        self._require_lock('notify')
        _interrupt()
        if n >= len(self._waiters):
            self._waiters.clear()
        for _ in range(min(n, len(self._waiters))):
            self._waiters.remove(_pick('notify', list(self._waiters), [_names([it]) for it in self._waiters]))

    def notify_all(self) -> None:
        self.notify(1_000)

    notifyAll = notify_all


class Semaphore(_Guard):
    _most = None

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError('semaphore initial value must be >= 0')
        self._value = value

    def __repr__(self) -> str:
        return f'<Semaphore {self._value}>'

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        is_taken = _wait(lambda: None if self._value else ('semaphore', self, ()), _may_give_up(blocking, timeout))
        self._value -= is_taken
        return is_taken

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError('n must be one or more')
        _interrupt()
        if self._most is not None and self._value + n > self._most:
            raise ValueError('Semaphore released too many times')
        self._value += n


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        Semaphore.__init__(self, value)
        self._most = value


class Event:
    def __init__(self) -> None:
        self._flag, self._waiters = False, set()

    def __repr__(self) -> str:
        return '<set>' if self._flag else '<unset>'

    def is_set(self) -> bool:
        _interrupt()
        return self._flag

    def set(self) -> None:
        _interrupt()
        self._flag = True
        self._waiters.clear()

    def clear(self) -> None:
        _interrupt()
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        if self.is_set():
            return True
        # Whoever waits at a `set` wakes, even if the event is cleared first.
        self._waiters.add(_thread_id())
        is_set = _wait(lambda: ('event', self, ()) if _thread_id() in self._waiters else None, timeout is not None)
        self._waiters.discard(_thread_id())
        return is_set


class BrokenBarrierError(RuntimeError):
    pass


class _Round:
    def __init__(self) -> None:
        self.arrived, self.state = 0, 'filling'


class Barrier:
    def __init__(self, parties: int, action: Callable | None = None, timeout: float | None = None) -> None:
        self.parties, self._action, self._timeout, self._round = parties, action, timeout, _Round()

    def __repr__(self) -> str:
        return f'<Barrier {self._round.arrived}/{self.parties}>'

    @property
    def n_waiting(self) -> int:
        _interrupt()
        return self._round.arrived if self._round.state == 'filling' else 0

    @property
    def broken(self) -> bool:
        _interrupt()
        return self._round.state == 'broken'

    def wait(self, timeout: float | None = None) -> int:
        _wait(lambda: ('barrier', self, ()) if self._round.state == 'full' else None)
        round, place = self._round, self._round.arrived
        if round.state == 'filling':
            round.arrived += 1
            if round.arrived == self.parties:
                self._open(round)
            elif not self._is_opened(round, timeout is not None or self._timeout is not None):
                round.state = 'broken'
        if round.state == 'broken':
            raise BrokenBarrierError
        return place

    def _is_opened(self, round: _Round, has_timeout: bool) -> bool:
        if not _wait(lambda: ('barrier', self, ()) if round.state == 'filling' else None, has_timeout):
            return False
        return round.state != 'full' or _wait(lambda: ('barrier', self, ()) if round.state == 'full' else None)

    def _open(self, round: _Round) -> None:
        round.state = 'full'
        try:
            if self._action:
                self._action()
        except BaseException:
            round.state = 'broken'
            raise
        _drain()
        round.state, self._round = 'open', _Round()

    def abort(self) -> None:
        _interrupt()
        self._round.state = 'broken'

    def reset(self) -> None:
        self.abort()
        self._round = _Round()


_started = {}
_unnamed = [0]


class Thread:
    def __init__(self, group: None = None, target: Callable | None = None, name: str | None = None, args: Iterable = (),
                 kwargs: dict | None = None, *, daemon: bool | None = None) -> None:
        assert group is None, 'group argument must be None for now. Write Thread(target=f)'
        if name is None:
            _unnamed[0] += 1
            name = f'Thread-{_unnamed[0]}' + (f' ({target.__name__})' if hasattr(target, '__name__') else '')
        if daemon is None:
            daemon = _thread_id() in _started and _started[_thread_id()].daemon
        self.name, self.daemon, self.ident = str(name), daemon, None
        self._target, self._args, self._kwargs = target, args, kwargs

    def __repr__(self) -> str:
        return '<new thread>' if self.ident is None else f'<{_names([self.ident])}>'

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs or {})

    def start(self) -> None:
        if not hasattr(self, '_target'):
            raise RuntimeError('thread.__init__() not called')
        if self.ident is not None:
            raise RuntimeError('threads can only be started once')
        kind = 'daemon' if self.daemon else 'python'
        # Starting on the target itself shows the new thread at the target's line.
        if type(self).run is Thread.run and self._target is not None and not self._kwargs:
            if not callable(self._target):
                raise TypeError(f"'{type(self._target).__name__}' object is not callable")
            self.ident = _start(kind, self._target, tuple(self._args))
            self._target = self._args = None
        else:
            self.ident = _start(kind, self.run, ())
        _started[self.ident] = self

    def _if_alive(self) -> tuple | None:
        _acts('about', self.ident)
        return _any_of((self.ident,) if self.ident in _own(_load())['threads'] else ())

    def join(self, timeout: float | None = None) -> None:
        if self.ident is None:
            raise RuntimeError('cannot join thread before it is started')
        if self.ident == _thread_id():
            raise RuntimeError('cannot join current thread')
        if _wait(self._if_alive, timeout is not None, True):
            _acts('joined', self.ident)

    def is_alive(self) -> bool:
        _interrupt()
        return self._if_alive() is not None


def get_ident() -> int:
    return _thread_id()


def _thread(ident: int) -> Thread:
    if ident not in _started:
        _started[ident] = Thread(name='MainThread' if ident == _kernel._pid(_load()) else f'Dummy-{ident}', daemon=False)
        _started[ident].ident = ident
    return _started[ident]


def current_thread() -> Thread:
    return _thread(_thread_id())


def main_thread() -> Thread:
    return _thread(_kernel._pid(_load()))


def active_count() -> int:
    _interrupt()
    kernel = _load()
    return len({_kernel._pid(kernel), *_own(kernel)['threads']})
