# The files of this folder, but for `exceptions.py`, are one module. Each wake-up takes as many turns of the loop as in
# CPython 3.11, since the order of tasks follows from that.
# `tasks.rs` reads a few private attributes for the views.
import heapq as _heapq
import threading as _threading
import time as _time
from _coroutines import _PassedUp, _coroutine
from asyncio.exceptions import BrokenBarrierError, CancelledError, InvalidStateError, TimeoutError

# Futures with an exception that nothing has asked for. CPython logs such an exception; here it is a failure.
_unretrieved = []


def _forget_exception(future: Future) -> None:
    place = _position(_unretrieved, future)
    if place is not None:
        del _unretrieved[place]


def _never_retrieved(future: Future) -> dict:
    _forget_exception(future)
    kind = 'Task' if isinstance(future, Task) else 'Future'
    return {'message': f'{kind} exception was never retrieved', 'exception': future._exception, 'future': future}


def _with_message(context: dict) -> BaseException:
    context['exception'].__hint__ = context['message']
    return context['exception']


def _exception_left_behind() -> BaseException | None:
    """The host asks as a thread ends."""
    for future in _unretrieved:
        if not future._loop._is_running and future._loop._handler is None:
            return _with_message(_never_retrieved(future))
    return None


class Future:
    __lacks__ = '__del__'
    _result = _exception = _cancel_message = _cancellation = None

    def __init__(self, *, loop: AbstractEventLoop = None) -> None:
        self._loop, self._state, self._callbacks = get_event_loop() if loop is None else loop, 'pending', ()

    def __class_getitem__(cls, key: object) -> type:
        return cls

    def _outcome(self) -> str:
        if self._state != 'finished':
            return ''
        return f' result={self._result!r}' if self._exception is None else f' exception={self._exception!r}'

    def __repr__(self) -> str:
        return '...' if _is_reentered() else f'<{type(self).__name__} {self._state}{self._outcome()}>'

    def get_loop(self) -> AbstractEventLoop:
        return self._loop

    def done(self) -> bool:
        return self._state != 'pending'

    def cancelled(self) -> bool:
        return self._state == 'cancelled'

    def _settle(self, state: str) -> None:
        self._state, callbacks, self._callbacks = state, self._callbacks, ()
        for callback in callbacks:
            self._loop.call_soon(callback, self)

    def _require_pending(self) -> None:
        if self._state != 'pending':
            raise InvalidStateError('invalid state')

    def set_result(self, result: object, /) -> None:
        self._require_pending()
        self._result = result
        self._settle('finished')

    def set_exception(self, exception: BaseException | type, /) -> None:
        self._require_pending()
        exception = _as_exception(exception, 'invalid exception object')
        if type(exception) is StopIteration:
            raise TypeError('StopIteration interacts badly with generators and cannot be raised into a Future')
        self._exception = exception
        if not isinstance(exception, (CancelledError, KeyboardInterrupt, SystemExit)):
            _unretrieved.append(self)
            # One that was never raised has failed here.
            if vars(exception).get('__frames__') is None:
                exception.__frames__ = _user_place()
        self._settle('finished')

    def cancel(self, msg: object = None) -> bool:
        _forget_exception(self)
        if self.done():
            return False
        self._cancel_message = msg
        self._settle('cancelled')
        return True

    def _cancelled_error(self) -> CancelledError:
        error, self._cancellation = self._cancellation, None
        if error is not None:
            return error
        return CancelledError() if self._cancel_message is None else CancelledError(self._cancel_message)

    def exception(self) -> BaseException | None:
        if self._state == 'pending':
            raise InvalidStateError('Exception is not set.')
        if self._state == 'cancelled':
            raise self._cancelled_error()
        _forget_exception(self)
        return self._exception

    def result(self) -> object:
        if self._state == 'pending':
            raise InvalidStateError('Result is not set.')
        if Future.exception(self) is not None:
            raise self._exception
        return self._result

    def add_done_callback(self, fn: Callable, /, *, context: None = None) -> None:
        if self.done():
            self._loop.call_soon(fn, self)
        else:
            self._callbacks += (fn,)

    def remove_done_callback(self, fn: Callable, /) -> int:
        count = self._callbacks.count(fn)
        self._callbacks = tuple([callback for callback in self._callbacks if callback != fn])
        return count

    def __await__(self) -> Generator:
        if not self.done():
            yield self
        if not self.done():
            raise RuntimeError("await wasn't used with future")
        return self.result()

    __iter__ = __await__


def _wake(future: Future, result: object = None) -> None:
    if not future.done():
        future.set_result(result)


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)

