
# Finding a thread's event loop, and running a coroutine on a new one.

# What `set_event_loop` has set, by thread.
_loops = {}


def _running_loop() -> AbstractEventLoop | None:
    return _receiver_of(AbstractEventLoop._run)


def get_running_loop() -> AbstractEventLoop:
    loop = _running_loop()
    if loop is None:
        raise RuntimeError('no running event loop')
    return loop


def new_event_loop() -> AbstractEventLoop:
    return AbstractEventLoop()


def set_event_loop(loop: AbstractEventLoop | None) -> None:
    if loop is not None and not isinstance(loop, AbstractEventLoop):
        raise TypeError(f"loop must be an instance of AbstractEventLoop or None, not '{type(loop).__name__}'")
    _loops[_thread_id()] = loop


def get_event_loop() -> AbstractEventLoop:
    if _running_loop() is not None:
        return _running_loop()
    thread = _thread_id()
    if thread not in _loops and thread == _main_thread_id():
        _loops[thread] = new_event_loop()
    if _loops.get(thread) is None:
        raise RuntimeError(f'There is no current event loop in thread {_threading.current_thread().name!r}.')
    return _loops[thread]


def _cancel_remaining(loop: AbstractEventLoop) -> None:
    tasks = loop._tasks[:]
    for task in tasks:
        task.cancel()
    if tasks:
        loop.run_until_complete(gather(*tasks, return_exceptions=True))
    for task in tasks:
        if task._exception is not None:
            message = 'unhandled exception during asyncio.run() shutdown'
            loop.call_exception_handler({'message': message, 'exception': task._exception, 'task': task})


def _shut_down(loop: AbstractEventLoop) -> None:
    try:
        _cancel_remaining(loop)
        for stage in (loop.shutdown_asyncgens, loop.shutdown_default_executor):
            if loop._ready or loop._timers or loop._workers or loop._executor is not None:
                loop.run_until_complete(stage())
            else:
                # Its turns would run nothing, but its task takes a number.
                _tasks_made[0] += 1
    finally:
        set_event_loop(None)
        loop.close()


def run(main: Coroutine, *, debug: bool = None) -> object:
    if _running_loop() is not None:
        raise RuntimeError('asyncio.run() cannot be called from a running event loop')
    loop = new_event_loop()
    loop.set_debug(bool(debug))
    try:
        if not iscoroutine(main):
            raise ValueError(f'a coroutine was expected, got {main!r}')
        return loop.run_until_complete(main)
    finally:
        _shut_down(loop)


class Runner:
    def __init__(self, *, debug: bool = None, loop_factory: Callable = None) -> None:
        self._debug, self._factory, self._loop = debug, loop_factory, None

    def get_loop(self) -> AbstractEventLoop:
        if self._loop is None:
            self._loop = (self._factory or new_event_loop)()
            self._loop.set_debug(bool(self._debug))
            if self._factory is None:
                set_event_loop(self._loop)
        elif self._loop._is_closed:
            raise RuntimeError('Runner is closed')
        return self._loop

    def run(self, coro: Coroutine, *, context: None = None) -> object:
        if not iscoroutine(coro):
            raise ValueError(f'a coroutine was expected, got {coro!r}')
        if _running_loop() is not None:
            raise RuntimeError('Runner.run() cannot be called from a running event loop')
        return self.get_loop().run_until_complete(coro)

    def close(self) -> None:
        if self._loop is not None and not self._loop._is_closed:
            _shut_down(self._loop)

    def __enter__(self) -> Runner:
        self.get_loop()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
