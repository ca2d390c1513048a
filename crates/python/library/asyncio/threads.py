
# Handing work to other threads. The default executor starts a thread for each call.


def _work(future: Future, ended: Future, function: Callable, args: tuple) -> None:
    result = error = None
    try:
        # A call that is cancelled before it starts does not run.
        if not future.cancelled():
            result = function(*args)
    except BaseException as raised:
        error = raised
    _interrupt()
    if not future._loop._is_closed:
        future._loop.call_soon_threadsafe(_deliver, future, ended, result, error)


def _deliver(future: Future, ended: Future, result: object, error: BaseException | None) -> None:
    future._loop._workers = tuple([worker for worker in future._loop._workers if worker is not ended])
    if error is None:
        _wake(future, result)
    elif not future.done():
        future.set_exception(error)
    ended.set_result(None)


def _run_in_thread(loop: AbstractEventLoop, function: Callable, args: tuple) -> Future:
    future, ended, name = loop.create_future(), loop.create_future(), f'asyncio_{len(loop._workers)}'
    loop._workers += (ended,)
    _threading.Thread(target=_work, args=(future, ended, function, args), name=name, daemon=False).start()
    return future


async def to_thread(func: Callable, /, *args: object, **kwargs: object) -> object:
    return await get_running_loop().run_in_executor(None, lambda: func(*args, **kwargs))


def wrap_future(future: object, *, loop: AbstractEventLoop = None) -> Future:
    """For a future of `concurrent.futures`, or one like it."""
    if isinstance(future, Future):
        return future
    wrapper = Future(loop=loop)

    def pass_cancellation(wrapper: Future) -> None:
        if wrapper.cancelled():
            future.cancel()

    def pass_outcome(future: object) -> None:
        if not wrapper._loop._is_closed:
            wrapper._loop.call_soon_threadsafe(_copy_outcome, future, wrapper)

    wrapper.add_done_callback(pass_cancellation)
    future.add_done_callback(pass_outcome)
    return wrapper


def run_coroutine_threadsafe(coro: Coroutine, loop: AbstractEventLoop) -> object:
    if not iscoroutine(coro):
        raise TypeError('A coroutine object is required')
    # See `RARE_NEEDS`.
    future = _global('_futures', 'Future')()

    def pass_outcome(task: Task) -> None:
        if task.cancelled():
            future.cancel()
        if not future.set_running_or_notify_cancel():
            return
        if task.exception() is None:
            future.set_result(task.result())
        else:
            future.set_exception(task.exception())

    def begin() -> None:
        task = loop.create_task(coro)
        future.add_done_callback(lambda _: future.cancelled() and not loop._is_closed and loop.call_soon_threadsafe(task.cancel))
        task.add_done_callback(pass_outcome)

    loop.call_soon_threadsafe(begin)
    return future


__lacks__ = '''
    AbstractChildWatcher AbstractEventLoopPolicy AbstractServer BaseProtocol BaseTransport
    BufferedProtocol DatagramProtocol DatagramTransport DefaultEventLoopPolicy FastChildWatcher IncompleteReadError
    LimitOverrunError MultiLoopChildWatcher PidfdChildWatcher Protocol ReadTransport SafeChildWatcher
    SelectorEventLoop SendfileNotAvailableError Server StreamReader StreamReaderProtocol StreamWriter SubprocessProtocol
    SubprocessTransport ThreadedChildWatcher Transport WriteTransport base_events base_futures base_subprocess
    base_tasks constants coroutines create_subprocess_exec create_subprocess_shell events format_helpers
    futures get_child_watcher get_event_loop_policy locks log mixins open_connection open_unix_connection protocols
    queues runners selector_events set_child_watcher set_event_loop_policy sslproto staggered
    start_server start_unix_server streams subprocess sys taskgroups tasks threads timeouts transports trsock
    unix_events
'''
