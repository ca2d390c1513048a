
# Tasks, which run a coroutine from one `await` to the next.

_tasks_made = [0]


def iscoroutine(obj: object) -> bool:
    # As in CPython 3.11, a plain generator counts.
    return type(obj) is _coroutine or type(obj) is _Generator


def iscoroutinefunction(func: object) -> bool:
    while hasattr(func, '__func__') or type(func).__name__ == 'partial':
        func = func.__func__ if hasattr(func, '__func__') else func.func
    return _is_coroutine_function(func)


_Generator = type(item for item in ())


class Task(Future):
    __lacks__ = 'get_stack print_stack'
    # The future that it waits for.
    _awaited = None
    # A cancellation that is yet to be thrown in.
    _must_cancel = False
    _cancel_requests = 0

    def __init__(self, coro: Coroutine, *, loop: AbstractEventLoop = None, name: str = None, context: None = None) -> None:
        Future.__init__(self, loop=loop)
        if not iscoroutine(coro):
            raise TypeError(f'a coroutine was expected, got {coro!r}')
        if name is None:
            _tasks_made[0] += 1
        self._coroutine, self._name = coro, f'Task-{_tasks_made[0]}' if name is None else str(name)
        self._loop.call_soon(self._step)
        self._loop._tasks.append(self)

    def __repr__(self) -> str:
        if _is_reentered():
            return '...'
        state = 'cancelling' if self._cancel_requests and not self.done() else self._state
        return f'<Task {state} name={self._name!r} coro=<{self._coroutine.__qualname__}()>{self._outcome()}>'

    def get_coro(self) -> Coroutine:
        return self._coroutine

    def get_name(self) -> str:
        return self._name

    def set_name(self, value: object, /) -> None:
        self._name = str(value)

    def set_result(self, result: object, /) -> None:
        raise RuntimeError('Task does not support set_result operation')

    def set_exception(self, exception: BaseException, /) -> None:
        raise RuntimeError('Task does not support set_exception operation')

    def cancel(self, msg: object = None) -> bool:
        _forget_exception(self)
        if self.done():
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg=msg):
            self._must_cancel, self._cancel_message = True, msg
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        self._cancel_requests = max(self._cancel_requests - 1, 0)
        return self._cancel_requests

    def _settle(self, state: str) -> None:
        del self._loop._tasks[_position(self._loop._tasks, self)]
        Future._settle(self, state)

    def _resume(self, future: Future) -> None:
        """The coroutine asks the future for its outcome itself, so that an exception is raised at the `await`."""
        _forget_exception(future)
        if future.cancelled() or isinstance(future._exception, CancelledError):
            self._must_cancel = False
        self._step()

    def _step(self, error: BaseException = None) -> None:
        if self._must_cancel:
            self._must_cancel, error = False, self._cancelled_error()
        self._awaited, self._loop._current = None, self
        try:
            yielded = self._coroutine.send(None) if error is None else self._coroutine.throw(error)
        except BaseException as ending:
            self._finish(ending)
        else:
            self._suspend(yielded)
        finally:
            self._loop._current = None

    def _finish(self, ending: BaseException) -> None:
        if isinstance(ending, CancelledError):
            self._cancellation = ending
            Future.cancel(self)
        elif not isinstance(ending, StopIteration):
            Future.set_exception(self, ending)
            if isinstance(ending, (KeyboardInterrupt, SystemExit)):
                raise ending
        elif self._must_cancel:
            Future.cancel(self, self._cancel_message)
        else:
            Future.set_result(self, ending.value)

    def _suspend(self, yielded: object) -> None:
        if yielded is None:
            self._loop.call_soon(self._step)
        elif not isinstance(yielded, Future):
            self._loop.call_soon(self._step, RuntimeError(f'Task got bad yield: {yielded!r}'))
        elif yielded._loop is not self._loop:
            self._loop.call_soon(self._step, RuntimeError(f'Task {self!r} got Future {yielded!r} attached to a different loop'))
        elif yielded is self:
            self._loop.call_soon(self._step, RuntimeError(f'Task cannot await on itself: {self!r}'))
        else:
            self._awaited = yielded
            yielded.add_done_callback(self._resume)
            if self._must_cancel and yielded.cancel(msg=self._cancel_message):
                self._must_cancel = False


def create_task(coro: Coroutine, *, name: str = None, context: None = None) -> Task:
    return get_running_loop().create_task(coro, name=name)


async def _wrap_awaitable(awaitable: Awaitable) -> object:
    return await awaitable


def ensure_future(coro_or_future: Awaitable, *, loop: AbstractEventLoop = None) -> Future:
    if isinstance(coro_or_future, Future):
        if loop is not None and loop is not coro_or_future._loop:
            raise ValueError('The future belongs to a different loop than the one specified as the loop argument')
        return coro_or_future
    if not iscoroutine(coro_or_future):
        if not hasattr(type(coro_or_future), '__await__'):
            raise TypeError('An asyncio.Future, a coroutine or an awaitable is required')
        coro_or_future = _wrap_awaitable(coro_or_future)
    return (get_event_loop() if loop is None else loop).create_task(coro_or_future)


def current_task(loop: AbstractEventLoop = None) -> Task | None:
    return (get_running_loop() if loop is None else loop)._current


def all_tasks(loop: AbstractEventLoop = None) -> set:
    return set((get_running_loop() if loop is None else loop)._tasks)

