
# The blocks that cancel the task which is in them: time limits and task groups.


class Timeout:
    __lacks__ = '__final__'
    _state = 'created'
    _task = _timer = None
    # A time on the clock, if it was given as one.
    _when = _missing

    def __init__(self, when: float | None) -> None:
        self._when, self._is_limited, self._is_over = when, when is not None, False
        self._countdown = _start_countdown(when - _time.monotonic()) if when is not None and _compares_times() else None

    def __repr__(self) -> str:
        return f'<Timeout [{self._state}]>'

    def when(self) -> float | None:
        if self._when is _missing:
            _unsupported('the deadline of asyncio.timeout()')
        return self._when

    def expired(self) -> bool:
        return self._state in ('expiring', 'expired')

    def reschedule(self, when: float | None) -> None:
        if self._state == 'created':
            raise RuntimeError('Timeout has not been entered')
        if self._state != 'active':
            raise RuntimeError(f'Cannot change state of {self._state} Timeout')
        self._disarm()
        Timeout.__init__(self, when)
        self._arm()

    def _arm(self) -> None:
        if self._is_over:
            self._timer = self._task._loop.call_soon(self._expire)
        elif self._is_limited:
            self._timer = self._task._loop._add_timer(f'{self._task._name} times out', self._countdown, self._expire)

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        self._task.cancel()
        self._state, self._timer = 'expiring', None

    async def __aenter__(self) -> Timeout:
        if self._state != 'created':
            raise RuntimeError('Timeout has already been entered')
        if current_task() is None:
            raise RuntimeError('Timeout should be used inside a task')
        self._state, self._task = 'active', current_task()
        self._earlier_requests = self._task.cancelling()
        self._arm()
        return self

    async def __aexit__(self, kind: type | None, exception: BaseException | None, traceback: None) -> None:
        self._disarm()
        self._state = 'expired' if self._state == 'expiring' else 'finished'
        if self._state == 'expired' and self._task.uncancel() <= self._earlier_requests and kind is CancelledError:
            raise TimeoutError from exception


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


def timeout(delay: float | None) -> Timeout:
    get_running_loop()
    limit = Timeout(None)
    if delay is not None:
        limit._when, limit._is_limited, limit._is_over = _missing, True, _is_over(delay)
        limit._countdown = _start_countdown(delay)
    return limit


class TaskGroup:
    def __init__(self) -> None:
        self._tasks, self._errors = [], []
        self._parent = self._emptied = None
        self._is_exiting = self._is_aborting = self._has_cancelled_parent = False

    def __repr__(self) -> str:
        parts = [f' tasks={len(self._tasks)}'] * bool(self._tasks) + [f' errors={len(self._errors)}'] * bool(self._errors)
        state = ' cancelling' if self._is_aborting else '' if self._parent is None else ' entered'
        return f"<TaskGroup{''.join(parts)}{state}>"

    async def __aenter__(self) -> TaskGroup:
        if self._parent is not None:
            raise RuntimeError(f'TaskGroup {self!r} has already been entered')
        self._parent = current_task()
        if self._parent is None:
            raise RuntimeError(f'TaskGroup {self!r} cannot determine the parent task')
        return self

    def create_task(self, coro: Coroutine, *, name: str = None, context: None = None) -> Task:
        if self._parent is None:
            raise RuntimeError(f'TaskGroup {self!r} has not been entered')
        if self._is_exiting and not self._tasks:
            raise RuntimeError(f'TaskGroup {self!r} is finished')
        if self._is_aborting:
            raise RuntimeError(f'TaskGroup {self!r} is shutting down')
        self._tasks.append(self._parent._loop.create_task(coro, name=name))
        self._tasks[-1].add_done_callback(self._note)
        return self._tasks[-1]

    def _abort(self) -> bool:
        """Says whether this is the first time."""
        if self._is_aborting:
            return False
        self._is_aborting = True
        for task in self._tasks:
            if not task.done():
                task.cancel()
        return True

    def _note(self, task: Task) -> None:
        self._tasks.remove(task)
        if not self._tasks and self._emptied is not None:
            _wake(self._emptied)
        if not task.cancelled() and task.exception() is not None:
            self._errors.append(task.exception())
            if self._abort():
                self._has_cancelled_parent = True
                self._parent.cancel()

    async def __aexit__(self, kind: type | None, exception: BaseException | None, traceback: None) -> None:
        self._is_exiting = True
        is_own_cancellation = self._has_cancelled_parent and self._parent.uncancel() == 0
        cancellation = exception if kind is CancelledError and not is_own_cancellation else None
        if kind is not None:
            self._abort()
        while self._tasks:
            self._emptied = self._parent._loop.create_future()
            try:
                await self._emptied
            except CancelledError as error:
                if self._abort():
                    cancellation = error
        self._emptied = None
        if kind not in (None, CancelledError):
            self._errors.append(exception)
        for error in self._errors:
            if isinstance(error, (KeyboardInterrupt, SystemExit)):
                raise error
        if self._errors:
            errors, self._errors = self._errors, []
            raise BaseExceptionGroup('unhandled errors in a TaskGroup', errors) from None
        if cancellation is not None:
            raise cancellation

