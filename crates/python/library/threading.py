# Thin wrappers over the kernel's calls. No thread is switched out within this module, except at those.
import _local

local = _local.local
TIMEOUT_MAX = 9223372036.0
ThreadError = RuntimeError
_MOST_PERMITS = 2**31
_EDEADLK = 35


def _names(threads: Iterable) -> str:
    return ', '.join([f't{thread - 1000}' for thread in threads])


def _may_give_up(blocking: bool, timeout: float | None) -> bool:
    if not blocking and timeout is not None:
        raise ValueError("can't specify a timeout for a non-blocking call")
    return not blocking or timeout is not None


def _status(handle: object) -> tuple | None:
    """Its count, its holder or 0, and its sleepers. The text of an exception is made where they cannot be known."""
    return _noted(handle) if _is_aside() else _describe(handle)


class _Uncopied:
    def __deepcopy__(self, memo: dict) -> None:
        raise TypeError("cannot pickle '_thread.lock' object")


class _Guard(_Uncopied):
    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *error: object) -> None:
        self.release()


class Lock(_Guard):
    __lacks__ = '_at_fork_reinit acquire_lock locked_lock release_lock'
    _is_reentrant = False

    def __init__(self) -> None:
        self._handle = _new_handle()

    # These spare a call each, in what is the body of many long loops.
    def __enter__(self) -> bool:
        return _acquire(self._handle, self._is_reentrant, False)

    def __exit__(self, kind: object = None, error: object = None, traceback: object = None) -> None:
        if _release(self._handle, self._is_reentrant):
            self._refuse_release()

    def __copy__(self) -> None:
        self.__deepcopy__({})

    def __repr__(self) -> str:
        status = _status(self._handle)
        return '<lock>' if status is None else f'<held by {_names(status[1:2])}>' if status[1] else '<free>'

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout == -1:
            return _acquire(self._handle, self._is_reentrant, not blocking)
        if timeout < 0:
            raise ValueError('timeout value must be positive')
        return _timed(timeout, _acquire, self._handle, self._is_reentrant, _may_give_up(blocking, timeout))

    def release(self) -> None:
        if _release(self._handle, self._is_reentrant):
            self._refuse_release()

    def _refuse_release(self) -> None:
        raise RuntimeError('cannot release un-acquired lock' if self._is_reentrant else 'release unlocked lock')

    def locked(self) -> bool:
        _interrupt()
        return _is_locked(self._handle)

    def _is_owned(self) -> bool:
        if self._is_reentrant or _holds(self._handle):
            return _holds(self._handle)
        # CPython takes any holder of a plain lock for the caller.
        _fine_interrupt()
        return _is_locked(self._handle)


class RLock(Lock):
    __lacks__ = '_acquire_restore _recursion_count _release_save'
    _is_reentrant = True


class Condition(_Guard):
    __lacks__ = '_acquire_restore _at_fork_reinit _is_owned _release_save _waiters'

    def __init__(self, lock: Lock | None = None) -> None:
        self._lock, self._queue = RLock() if lock is None else lock, _new_handle()

    def __repr__(self) -> str:
        waiters = (_status(self._queue) or ())[2:]
        return repr(self._lock)[:-1] + (f', waiting: {_names(waiters)}>' if waiters else '>')

    def acquire(self, *args: object, **keywords: object) -> bool:
        return self._lock.acquire(*args, **keywords)

    def release(self) -> None:
        self._lock.release()

    def _switch_holding_lock(self, action: str) -> None:
        # CPython looks once, and any thread can free a plain lock: the holder's look comes after the switch.
        is_holder = _holds(self._lock._handle)
        if is_holder or self._lock._is_owned():
            _interrupt()
            if not is_holder or _masked(self._lock._is_owned):
                return
        raise RuntimeError(f'cannot {action} on un-acquired lock')

    def wait(self, timeout: float | None = None) -> bool:
        self._switch_holding_lock('wait')
        _enqueue(self._queue)
        depth, has_timed_out = _give_up(self._lock._handle), False
        try:
            if timeout is not None:
                has_timed_out = not _timed(timeout, _doze, self._queue)
            elif _wakes_spuriously():
                _sleep(self._queue, True, 'condition')
            # As in CPython, a waiter that has timed out can use up a notification until it has the lock again.
            _retake(self._queue, self._lock._handle, depth, has_timed_out)
        except BaseException:
            # A signal's handler has raised it.
            _retake(self._queue, self._lock._handle, depth, True)
            raise
        return not has_timed_out

    def wait_for(self, predicate: Callable, timeout: float | None = None) -> object:
        return _timed(timeout, self._wait_for, predicate, timeout)

    def _wait_for(self, predicate: Callable, timeout: float | None) -> object:
        while not (result := predicate()):
            # The time can also run out just after a notification.
            if not self.wait(timeout if timeout is None or not _compares_times() else 0) or (timeout is not None and _times_out()):
                return predicate()
        return result

    def notify(self, n: int = 1) -> None:
        self._switch_holding_lock('notify')
        if not _wake_all(self._queue, _index(n)):
            for _ in range(n):
                _wake_one(self._queue)

    def notify_all(self) -> None:
        self.notify(1_000)

    notifyAll = notify_all


class Semaphore(_Guard):
    __lacks__ = '_cond'
    _most = None

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError('semaphore initial value must be >= 0')
        self._counter = _new_handle()
        _set_count(self._counter, int(min(value, _MOST_PERMITS)))

    def __repr__(self) -> str:
        status = _status(self._counter)
        return '<Semaphore>' if status is None else f'<Semaphore {status[0]}>'

    def __copy__(self) -> Semaphore:
        copy = _copy_instance(self)
        copy._counter = _new_handle()
        _set_count(copy._counter, _count(self._counter))
        return copy

    # CPython's name for it, which programs print.
    @property
    def _value(self) -> int:
        return _peek(self._counter)

    @_value.setter
    def _value(self, value: int) -> None:
        _poke(self._counter, value)

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        return _timed(timeout, _down, self._counter, _may_give_up(blocking, timeout))

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError('n must be one or more')
        _interrupt()
        if self._most is not None and _count(self._counter) + n > self._most:
            raise ValueError('Semaphore released too many times')
        _up(self._counter, _index(n))


class BoundedSemaphore(Semaphore):
    __lacks__ = '_initial_value'

    def __init__(self, value: int = 1) -> None:
        Semaphore.__init__(self, value)
        self._most = min(value, _MOST_PERMITS)


class Event(_Uncopied):
    __lacks__ = '_at_fork_reinit _cond'

    def __init__(self) -> None:
        self._flag, self._queue = False, _new_handle()

    def __repr__(self) -> str:
        return '<set>' if self._flag else '<unset>'

    def is_set(self) -> bool:
        _interrupt()
        return self._flag

    isSet = is_set

    def set(self) -> None:
        _interrupt()
        self._flag = True
        _wake_all(self._queue, 1_000)

    def clear(self) -> None:
        _interrupt()
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        if self.is_set():
            return True
        # Whoever waits at a `set` wakes, even if the event is cleared first.
        _enqueue(self._queue)
        return _timed(timeout, _sleep, self._queue, timeout is not None, 'event')


class BrokenBarrierError(RuntimeError):
    pass


_FILLING, _FULL, _OPEN, _BROKEN = range(4)


class _Round:
    def __init__(self) -> None:
        self.arrived, self.state = 0, _FILLING


class Barrier(_Uncopied):
    __lacks__ = '_break _cond _count _enter _exit _parties _release _state _wait parties'

    def __init__(self, parties: int, action: Callable | None = None, timeout: float | None = None) -> None:
        self.parties, self._action, self._timeout, self._round = parties, action, timeout, _Round()
        # The latest round to have opened, until a thread arrives for the next. Its threads may not have left yet.
        self._leaving = None
        self._is_full, self._queue = _new_handle(), _new_handle()

    def _set_state(self, round: _Round, state: int) -> None:
        round.state = state
        _wake_all(self._queue, 1_000)
        _set_count(self._is_full, self._round.state == _FULL)

    def __repr__(self) -> str:
        return f'<Barrier {self._round.arrived}/{self.parties}>'

    @property
    def n_waiting(self) -> int:
        _interrupt()
        return self._round.arrived if self._round.state in (_FILLING, _FULL) else 0

    @property
    def broken(self) -> bool:
        _interrupt()
        return self._round.state == _BROKEN

    def wait(self, timeout: float | None = None) -> int:
        _wait_while(self._is_full, 1, False, 'barrier')
        round, place, self._leaving = self._round, self._round.arrived, None
        if round.state == _FILLING:
            round.arrived += 1
            if round.arrived == self.parties:
                self._open(round)
            elif _timed(self._timeout if timeout is None else timeout, self._outlasts, round, _FILLING,
                        timeout is not None or self._timeout is not None):
                self._outlasts(round, _FULL, False)
            else:
                self._set_state(round, _BROKEN)
        if round.state == _BROKEN:
            raise BrokenBarrierError
        return place

    def _outlasts(self, round: _Round, state: int, has_timeout: bool) -> bool:
        while round.state == state:
            _enqueue(self._queue)
            if not _sleep(self._queue, has_timeout, 'barrier'):
                return False
        return True

    def _open(self, round: _Round) -> None:
        self._set_state(round, _FULL)
        if _counts_waiters():
            _fine_interrupt()
        try:
            if self._action:
                self._action()
        except BaseException:
            self._set_state(round, _BROKEN)
            raise
        _drain_stores()
        self._round, self._leaving = _Round(), round
        self._set_state(round, _OPEN)

    def _outlast_action(self) -> None:
        _interrupt()
        if self._round.state == _FULL:
            _wait_while(self._is_full, 1, False, 'barrier')

    def abort(self) -> None:
        self._outlast_action()
        if self._leaving is not None:
            self._leaving.state, self._leaving = _BROKEN, None
        self._set_state(self._round, _BROKEN)

    def reset(self) -> None:
        self._outlast_action()
        self._set_state(self._round, _BROKEN)
        self._round = _Round()


_started = {}
_unnamed = [0]


def _uninitialized(thread: Thread) -> None:
    raise AssertionError('Thread.__init__() not called')


class Thread:
    __lacks__ = '''
        _bootstrap _bootstrap_inner _delete _ident _invoke_excepthook _is_stopped _name _native_id _reset_internal_locks
        _set_ident _set_native_id _set_tstate_lock _started _stderr _tstate_lock _wait_for_tstate_lock
    '''
    _initialized = False
    name = ident = _computed(_uninitialized)

    def __init__(self, group: None = None, target: Callable | None = None, name: str | None = None, args: Iterable = (),
                 kwargs: dict | None = None, *, daemon: bool | None = None) -> None:
        assert group is None, 'group argument must be None for now. Write Thread(target=f)'
        if not name:
            _unnamed[0] += 1
            name = f'Thread-{_unnamed[0]}' + (f' ({target.__name__})' if hasattr(target, '__name__') else '')
        self._initialized, self.name, self.ident = True, str(name), None
        self._daemonic = _is_background_thread() if daemon is None else daemon
        self._target, self._args, self._kwargs = target, args, {} if kwargs is None else kwargs

    def __repr__(self) -> str:
        return '<new thread>' if not self._initialized or self.ident is None else f'<{_names([self.ident])}>'

    def _require_initialized(self) -> None:
        if not self._initialized:
            raise RuntimeError('Thread.__init__() not called')

    @property
    def daemon(self) -> bool:
        assert self._initialized, 'Thread.__init__() not called'
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        self._require_initialized()
        if self.ident is not None:
            raise RuntimeError('cannot set daemon status of active thread')
        self._daemonic = daemonic

    @property
    def native_id(self) -> int | None:
        _fine_interrupt()
        return self.ident

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        if _is_start_seen(self):
            _fine_interrupt()
        self.daemon = daemonic

    def getName(self) -> str:
        return self.name

    def setName(self, name: str) -> None:
        # A plain store would make every program's read of a name a switch point.
        self.__dict__['name'] = str(name)

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def start(self) -> None:
        if not self._initialized:
            raise RuntimeError('thread.__init__() not called')
        # A background thread can be stopped before it has started the other.
        if _is_start_seen(self) or _is_background_thread():
            _fine_interrupt()
        if self.ident is not None:
            raise RuntimeError('threads can only be started once')
        is_plain = type(self).run is Thread.run and 'run' not in self.__dict__
        try:
            # Starting on the target itself shows the new thread at the target's line.
            if is_plain and self._target is not None and not self._kwargs:
                self._begin(self._target, *self._args)
                self._target = self._args = self._kwargs = None
            else:
                self._begin(self.run)
        except TypeError as error:
            # In CPython it is the new thread that fails, so the caller cannot catch this.
            _fail(error)

    def _begin(self, function: Callable, /, *args: object) -> None:
        if not callable(function):
            raise TypeError(f"'{type(function).__name__}' object is not callable")
        self.ident = _start(bool(self.daemon), _is_daemon(function), function, *args)
        _started[self.ident] = self

    def _stop(self) -> None:
        """CPython calls this on a thread that has ended, which fails if a subclass has used the name for an event."""

    def join(self, timeout: float | None = None) -> None:
        self._require_initialized()
        if self.ident is None:
            _fine_interrupt()
        if self.ident is None:
            raise RuntimeError('cannot join thread before it is started')
        has_ended = _timed(timeout, _join, self.ident, timeout is not None)
        if has_ended == -_EDEADLK:
            raise RuntimeError('cannot join current thread')
        if has_ended:
            self._stop()

    def is_alive(self) -> bool:
        assert self._initialized, 'Thread.__init__() not called'
        _interrupt()
        if self.ident is None:
            return False
        if _is_alive(self.ident):
            return True
        self._stop()
        return False


class Timer(Thread):
    def __init__(self, interval: float, function: Callable, args: Iterable | None = None,
                 kwargs: dict | None = None) -> None:
        Thread.__init__(self)
        self.interval, self.function, self.finished = interval, function, Event()
        self.args, self.kwargs = [] if args is None else args, {} if kwargs is None else kwargs

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        # Unless the program looks at the clock, a timer simply fires at any moment before it is cancelled.
        if self.interval is None or _compares_times():
            self.finished.wait(self.interval)
        if not self.finished.is_set():
            self.function(*self.args, **self.kwargs)
        self.finished.set()


def get_ident() -> int:
    return _thread_id()


def _thread(ident: int) -> Thread:
    if ident not in _started:
        _started[ident] = Thread(name='MainThread' if ident == _main_thread_id() else f'Dummy-{ident}', daemon=False)
        _started[ident].ident = ident
    return _started[ident]


def current_thread() -> Thread:
    return _thread(_thread_id())


def main_thread() -> Thread:
    return _thread(_main_thread_id())


def active_count() -> int:
    _interrupt()
    return _count_threads()


def enumerate() -> list:
    _interrupt()
    first = main_thread()
    return [first] + [_started[ident] for ident in sorted(_started) if ident != first.ident and _is_alive(ident)]


get_native_id, currentThread, activeCount = get_ident, current_thread, active_count


__lacks__ = '''
    ExceptHookArgs WeakSet __excepthook__ excepthook functools getprofile gettrace local setprofile settrace stack_size
'''
