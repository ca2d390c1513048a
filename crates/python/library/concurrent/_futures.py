# Futures, and waiting for them. Each method is one step, where CPython's takes a lock and frees it again.
from collections import namedtuple

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = 'FIRST_COMPLETED', 'FIRST_EXCEPTION', 'ALL_COMPLETED'
_PENDING, _RUNNING, _CANCELLED, _FINISHED = 'pending', 'running', 'cancelled', 'finished'
_DoneAndNotDone = namedtuple('DoneAndNotDoneFutures', 'done not_done')


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class BrokenExecutor(RuntimeError):
    pass


class Future:
    def __init__(self) -> None:
        self._state, self._result, self._exception, self._callbacks = _PENDING, None, None, ()
        # As in CPython, `wait` and `as_completed` hear of a cancellation only once a worker has come to the future.
        self._is_done, self._is_announced, self._waiters = _new_handle(), False, ()

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        if not _is_aside():
            _interrupt()
        outcome = f' returned {type(self._result).__name__}' if self._exception is None else f' raised {type(self._exception).__name__}'
        return f"<Future state={self._state}{outcome if self._state == _FINISHED else ''}>"

    def _is_in(self, *states: str) -> bool:
        _interrupt()
        return self._state in states

    def cancelled(self) -> bool: return self._is_in(_CANCELLED)
    def running(self) -> bool: return self._is_in(_RUNNING)
    def done(self) -> bool: return self._is_in(_CANCELLED, _FINISHED)

    def cancel(self) -> bool:
        if not self._is_in(_PENDING):
            return self._state == _CANCELLED
        self._end(_CANCELLED)
        return True

    def add_done_callback(self, fn: Callable) -> None:
        if self._is_in(_CANCELLED, _FINISHED):
            fn(self)
        else:
            self._callbacks += (fn,)
            _publish(fn)

    def _await_end(self, timeout: float | None) -> bool:
        return _timed(timeout, _wait_while, self._is_done, 0, timeout is not None, 'event')

    def exception(self, timeout: float | None = None) -> BaseException | None:
        if not self._await_end(timeout):
            raise TimeoutError
        if self._state == _CANCELLED:
            raise CancelledError
        return self._exception

    def result(self, timeout: float | None = None) -> object:
        if Future.exception(self, timeout) is not None:
            raise self._exception
        return self._result

    def set_running_or_notify_cancel(self) -> bool:
        _interrupt()
        return self._begin()

    def set_result(self, result: object) -> None:
        _interrupt()
        self._finish(result, None)

    def set_exception(self, exception: BaseException) -> None:
        _interrupt()
        self._finish(None, exception)

    def _begin(self) -> bool:
        if self._state == _PENDING:
            self._state = _RUNNING
        elif self._state == _CANCELLED and not self._is_announced:
            self._announce()
        else:
            raise RuntimeError('Future in unexpected state')
        return self._state == _RUNNING

    def _finish(self, result: object, exception: BaseException | None) -> None:
        if self._state in (_CANCELLED, _FINISHED):
            raise InvalidStateError(f'{self._state.upper()}: {self!r}')
        self._result, self._exception = result, exception
        _publish((result, exception))
        self._announce()
        self._end(_FINISHED)

    def _announce(self) -> None:
        for waiter in self._waiters:
            waiter.hear_of(self)
        self._is_announced, self._waiters = True, ()

    def _end(self, state: str) -> None:
        callbacks, self._state, self._callbacks = self._callbacks, state, ()
        _set_count(self._is_done, 1)
        for callback in callbacks:
            callback(self)


class _Waiter:
    """Hears of futures as they end, and is ready once it has heard of enough."""

    def __init__(self, futures: list, enough: int, stops_at_failure: bool) -> None:
        self._futures, self._enough, self._stops_at_failure = futures, enough, stops_at_failure
        self._ended, self._is_ready = [], _new_handle()
        _interrupt()
        for future in futures:
            if future._is_announced:
                self.hear_of(future)
            else:
                future._waiters += (self,)

    def hear_of(self, future: Future) -> None:
        self._ended.append(future)
        if len(self._ended) >= self._enough or (self._stops_at_failure and future._exception is not None):
            _set_count(self._is_ready, 1)

    def wait(self, timeout: float | None) -> bool:
        return _timed(timeout, _wait_while, self._is_ready, 0, timeout is not None, 'event')

    def leave(self) -> None:
        for future in self._futures:
            if self in future._waiters:
                place = future._waiters.index(self)
                future._waiters = future._waiters[:place] + future._waiters[place + 1:]


def _distinct(futures: Iterable) -> list:
    return list(dict.fromkeys(futures))


def _unless_timed(timeout: float | None) -> float | None:
    """For a timeout that spans several waits, of which none need last any time."""
    if timeout is not None and _compares_times():
        _unsupported('a timeout for several results in a program that compares times')
    return timeout


def wait(fs: Iterable, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple:
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f'Invalid return condition: {return_when!r}')
    futures = _distinct(fs)
    waiter = _Waiter(futures, 1 if return_when == FIRST_COMPLETED else len(futures), return_when == FIRST_EXCEPTION)
    if futures:
        waiter.wait(timeout)
    waiter.leave()
    return _DoneAndNotDone({it for it in futures if it._is_announced}, {it for it in futures if not it._is_announced})


def as_completed(fs: Iterable, timeout: float | None = None) -> Iterator:
    futures, timeout = _distinct(fs), _unless_timed(timeout)
    waiter = _Waiter(futures, 1, False)
    early, waiter._ended = waiter._ended, []
    _set_count(waiter._is_ready, 0)
    for left in range(len(futures), 0, -1):
        # CPython gives those that have ended already in the order of their addresses, which can be any.
        if early:
            yield early.pop(sys_choose(range(len(early))) if len(early) > 1 else 0)
        elif waiter.wait(timeout):
            _set_count(waiter._is_ready, len(waiter._ended) > 1)
            yield waiter._ended.pop(0)
        else:
            waiter.leave()
            raise TimeoutError(f'{left} (of {len(futures)}) futures unfinished')


def _results(futures: list, timeout: float | None) -> Iterator:
    try:
        while futures:
            yield futures[0].result(timeout)
            del futures[0]
    finally:
        for future in futures:
            future.cancel()


class Executor:
    def submit(self, fn: Callable, /, *args: object, **kwargs: object) -> Future:
        raise NotImplementedError

    def map(self, fn: Callable, *iterables: Iterable, timeout: float | None = None, chunksize: int = 1) -> Iterator:
        return _results([self.submit(fn, *args) for args in _rows(iterables)], _unless_timed(timeout))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        pass

    def __enter__(self) -> Executor:
        return self

    def __exit__(self, *error: object) -> bool:
        self.shutdown(wait=True)
        return False


def _rows(iterables: tuple) -> Iterator:
    """As `zip` does, which would have switch points of its own."""
    iterators = [iter(iterable) for iterable in iterables]
    while iterators:
        try:
            row = [next(iterator) for iterator in iterators]
        except StopIteration:
            return
        yield row


def check_options(max_workers: int, initializer: Callable | None) -> None:
    if max_workers <= 0:
        raise ValueError('max_workers must be greater than 0')
    if initializer is not None and not callable(initializer):
        raise TypeError('initializer must be a callable')


def check_open(is_shut_down: bool) -> None:
    if is_shut_down or _has_begun_to_exit():
        raise RuntimeError(f"cannot schedule new futures after {'' if is_shut_down else 'interpreter '}shutdown")
