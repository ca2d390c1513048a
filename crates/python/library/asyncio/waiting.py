
# Waiting for time to pass, and for several futures.

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = 'FIRST_COMPLETED', 'FIRST_EXCEPTION', 'ALL_COMPLETED'


async def sleep(delay: float, result: object = None) -> object:
    if _is_over(delay):
        await _PassedUp(None)
        return result
    # Unless the program compares times, its length decides nothing, and would tell states apart.
    countdown = _start_countdown(delay)
    del delay
    alarm = get_running_loop().create_future()
    timer = alarm._loop._add_task_timer('wakes', countdown, _wake, alarm)
    try:
        await alarm
    finally:
        timer.cancel()
    return result


class _Watch:
    """Waits until enough of some futures are done, or the time is up. It leaves the futures as they are."""

    def __init__(self, futures: list, return_when: str) -> None:
        self.futures, self.return_when, self.left = futures, return_when, len(futures)
        self.signal = get_running_loop().create_future()

    def note(self, future: Future) -> None:
        self.left -= 1
        if not self.left or self.return_when == FIRST_COMPLETED:
            _wake(self.signal)
        elif self.return_when == FIRST_EXCEPTION and not future.cancelled() and future.exception() is not None:
            _wake(self.signal)

    async def wait(self, has_timeout: bool, countdown: tuple | None = None) -> None:
        timer = self.signal._loop._add_task_timer('times out', countdown, _wake, self.signal) if has_timeout else None
        for future in self.futures:
            future.add_done_callback(self.note)
        try:
            await self.signal
        finally:
            if timer is not None:
                timer.cancel()
            for future in self.futures:
                future.remove_done_callback(self.note)


def _distinct(items: Iterable) -> list:
    if isinstance(items, Future) or type(items) is _coroutine:
        raise TypeError(f'expect a list of futures, not {type(items).__name__}')
    return list(dict.fromkeys(items))


async def wait(fs: Iterable, *, timeout: float = None, return_when: str = ALL_COMPLETED) -> tuple:
    futures = _distinct(fs)
    if not futures:
        raise ValueError('Set of Tasks/Futures is empty.')
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f'Invalid return_when value: {return_when}')
    if any([iscoroutine(future) for future in futures]):
        raise TypeError('Passing coroutines is forbidden, use tasks explicitly.')
    await _Watch(futures, return_when).wait(timeout is not None, _start_countdown(timeout))
    return {future for future in futures if future.done()}, {future for future in futures if not future.done()}


async def _cancel_and_wait(future: Future) -> None:
    future.cancel()
    await _Watch([future], ALL_COMPLETED).wait(False)


async def wait_for(fut: Awaitable, timeout: float | None) -> object:
    if timeout is None:
        return await fut
    fut = ensure_future(fut, loop=get_running_loop())
    if not _is_over(timeout):
        try:
            await _Watch([fut], ALL_COMPLETED).wait(True, _start_countdown(timeout))
        except CancelledError:
            if not fut.done():
                await _cancel_and_wait(fut)
                raise
    if fut.done():
        return fut.result()
    await _cancel_and_wait(fut)
    try:
        return fut.result()
    except CancelledError as error:
        raise TimeoutError() from error


class _Completions:
    """The futures of an `as_completed`, in the order in which they end. None stands for one that timed out."""

    def __init__(self, futures: list, timeout: float | None) -> None:
        self.pending, self.ended, self.timer = futures, Queue(), None
        for future in futures:
            future.add_done_callback(self.note)
        if futures and timeout is not None:
            self.timer = futures[0]._loop._add_task_timer('times out', _start_countdown(timeout), self.give_up)

    def note(self, future: Future) -> None:
        if self.pending:
            self.pending.remove(future)
            self.ended.put_nowait(future)
            if not self.pending and self.timer is not None:
                self.timer.cancel()

    def give_up(self) -> None:
        while self.pending:
            self.pending.pop().remove_done_callback(self.note)
            self.ended.put_nowait(None)

    async def next(self) -> object:
        future = await self.ended.get()
        if future is None:
            raise TimeoutError
        return future.result()


def as_completed(fs: Iterable, *, timeout: float = None) -> Iterator:
    completions = _Completions([ensure_future(item) for item in _distinct(fs)], timeout)
    for _ in range(len(completions.pending)):
        yield completions.next()


class _GatheringFuture(Future):
    _was_cancelled = False

    def __init__(self, children: list, returns_exceptions: bool) -> None:
        Future.__init__(self, loop=children[0]._loop)
        self._children, self._returns_exceptions, self._left = children, returns_exceptions, len(set(children))
        for child in _distinct(children):
            child.add_done_callback(self._note)

    def cancel(self, msg: object = None) -> bool:
        if self.done() or not any([child.cancel(msg=msg) for child in self._children]):
            return False
        self._was_cancelled = True
        return True

    def _note(self, child: Future) -> None:
        self._left -= 1
        _forget_exception(child)
        if self.done():
            return
        if not self._returns_exceptions and (child.cancelled() or child._exception is not None):
            self.set_exception(child._cancelled_error() if child.cancelled() else child._exception)
        elif not self._left and self._was_cancelled:
            self.set_exception(child._cancelled_error())
        elif not self._left:
            self.set_result([_result_or_exception(each) for each in self._children])


def _result_or_exception(future: Future) -> object:
    if future.cancelled():
        return CancelledError('' if future._cancel_message is None else future._cancel_message)
    return future._result if future._exception is None else future._exception


def gather(*coros_or_futures: Awaitable, return_exceptions: bool = False) -> Future:
    if not coros_or_futures:
        nothing = Future()
        nothing.set_result([])
        return nothing
    futures, loop = {}, None
    for item in coros_or_futures:
        if item not in futures:
            futures[item] = ensure_future(item, loop=loop)
            loop = futures[item]._loop
    return _GatheringFuture([futures[item] for item in coros_or_futures], return_exceptions)


def _copy_outcome(source: Future, target: Future) -> None:
    if source.cancelled():
        target.cancel()
    elif source.exception() is not None and not target.done():
        target.set_exception(source.exception())
    elif not target.done():
        target.set_result(source.result())


def shield(arg: Awaitable) -> Future:
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = inner._loop.create_future()

    def pass_on(inner: Future) -> None:
        _copy_outcome(inner, outer)

    def let_go(outer: Future) -> None:
        inner.remove_done_callback(pass_on)

    inner.add_done_callback(pass_on)
    outer.add_done_callback(let_go)
    return outer

