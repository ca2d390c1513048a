
# The event loop. Each turn is a step, in which any of the timers may end, in any order.


class Handle:
    __lacks__ = '__slots__'
    _is_cancelled = False

    def __init__(self, callback: Callable, args: tuple) -> None:
        self._callback, self._args = callback, args

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'cancelled' if self._is_cancelled else _name_of(self._callback) + '()'}>"

    def cancel(self) -> None:
        self._is_cancelled, self._callback, self._args = True, None, None

    def cancelled(self) -> bool:
        return self._is_cancelled


class TimerHandle(Handle):
    __lacks__ = 'when'

    def __init__(self, callback: Callable, args: tuple, loop: AbstractEventLoop, label: str, countdown: tuple | None) -> None:
        self._callback, self._args, self._loop, self._label, self._countdown = callback, args, loop, label, countdown

    def cancel(self) -> None:
        Handle.cancel(self)
        self._loop._timers = tuple([timer for timer in self._loop._timers if timer is not self])


def _name_of(callback: Callable) -> str:
    return getattr(callback, '__name__', type(callback).__name__)


def _is_over(delay: float) -> bool:
    # A random length counts as more than none.
    return (hasattr(delay, '_terms') or not hasattr(delay, '__unknown__')) and delay <= 0


class AbstractEventLoop:
    __lacks__ = '''
        __del__ add_reader add_signal_handler add_writer connect_accepted_socket connect_read_pipe connect_write_pipe
        create_connection create_datagram_endpoint create_server create_unix_connection create_unix_server
        get_task_factory getaddrinfo getnameinfo remove_reader remove_signal_handler remove_writer sendfile
        set_task_factory slow_callback_duration sock_accept sock_connect sock_recv sock_recv_into sock_recvfrom
        sock_recvfrom_into sock_sendall sock_sendfile sock_sendto start_tls subprocess_exec subprocess_shell
    '''

    def __init__(self) -> None:
        self._ready, self._timers, self._tasks, self._workers = [], (), [], ()
        self._is_running = self._is_stopping = self._is_closed = self._is_debugging = False
        self._current = self._handler = self._executor = None
        self._idle = _new_handle()

    def __repr__(self) -> str:
        return f'<EventLoop running={self._is_running} closed={self._is_closed}>'

    def time(self) -> float:
        return _time.monotonic()

    def is_running(self) -> bool:
        return self._is_running

    def is_closed(self) -> bool:
        return self._is_closed

    def get_debug(self) -> bool:
        return self._is_debugging

    def set_debug(self, enabled: bool) -> None:
        self._is_debugging = enabled

    def _require_open(self) -> None:
        if self._is_closed:
            raise RuntimeError('Event loop is closed')

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Coroutine, *, name: str = None, context: None = None) -> Task:
        self._require_open()
        task = Task(coro, loop=self)
        if name is not None:
            task.set_name(name)
        return task

    def call_soon(self, callback: Callable, *args: object, context: None = None) -> Handle:
        self._require_open()
        self._ready.append(Handle(callback, args))
        return self._ready[-1]

    def call_soon_threadsafe(self, callback: Callable, *args: object, context: None = None) -> Handle:
        _interrupt()
        handle = self.call_soon(callback, *args)
        _publish(handle)
        _wake_all(self._idle, 1)
        return handle

    def call_later(self, delay: float, callback: Callable, *args: object, context: None = None) -> TimerHandle:
        # CPython adds it to the time, which only a number survives.
        0.0 + delay
        return self._add_timer(f'{_name_of(callback)}()', _start_countdown(delay), callback, *args)

    def call_at(self, when: float, callback: Callable, *args: object, context: None = None) -> TimerHandle:
        return self.call_later(when - self.time(), callback, *args)

    def _add_timer(self, label: str, countdown: tuple | None, callback: Callable, *args: object) -> TimerHandle:
        self._require_open()
        self._timers += (TimerHandle(callback, args, self, label, countdown),)
        return self._timers[-1]

    def _add_task_timer(self, event: str, countdown: tuple | None, callback: Callable, *args: object) -> TimerHandle:
        return self._add_timer(f"{'a task' if self._current is None else self._current._name} {event}", countdown, callback, *args)

    def run_in_executor(self, executor: object, func: Callable, *args: object) -> Future:
        self._require_open()
        executor = self._executor if executor is None else executor
        return _run_in_thread(self, func, args) if executor is None else wrap_future(executor.submit(func, *args), loop=self)

    def set_default_executor(self, executor: object) -> None:
        self._executor = executor

    def get_exception_handler(self) -> Callable | None:
        return self._handler

    def set_exception_handler(self, handler: Callable | None) -> None:
        if handler is not None and not callable(handler):
            raise TypeError(f'A callable object or None is expected, got {handler!r}')
        self._handler = handler

    def default_exception_handler(self, context: dict) -> None:
        if context.get('exception') is not None:
            _fail(_with_message({'message': 'Unhandled exception in event loop'} | context))

    def call_exception_handler(self, context: dict) -> None:
        if self._handler is None:
            return self.default_exception_handler(context)
        try:
            self._handler(self, context)
        except Exception as error:
            self.default_exception_handler({'message': 'Unhandled error in exception handler', 'exception': error})

    def stop(self) -> None:
        self._is_stopping = True

    def close(self) -> None:
        if self._is_running:
            raise RuntimeError('Cannot close a running event loop')
        self._is_closed, self._ready, self._timers = True, [], ()
        if self._handler is not None:
            for future in [future for future in _unretrieved if future._loop is self]:
                self.call_exception_handler(_never_retrieved(future))

    async def shutdown_asyncgens(self) -> None:
        """Nothing is finalised in Tessera, so the loop keeps no list of async generators."""

    async def shutdown_default_executor(self) -> None:
        while self._workers:
            await wait(self._workers)
        if self._executor is not None:
            await _run_in_thread(self, self._executor.shutdown, ())

    def _require_startable(self) -> None:
        self._require_open()
        if self._is_running:
            raise RuntimeError('This event loop is already running')
        if _running_loop() is not None:
            raise RuntimeError('Cannot run the event loop while another loop is running')

    def run_forever(self) -> None:
        self._require_startable()
        self._run()

    def _stop_after(self, future: Future) -> None:
        # These two have ended the run already.
        if not isinstance(future._exception, (KeyboardInterrupt, SystemExit)):
            self.stop()

    def run_until_complete(self, future: Awaitable) -> object:
        self._require_startable()
        future = ensure_future(future, loop=self)
        future.add_done_callback(self._stop_after)
        try:
            self._run()
        finally:
            future.remove_done_callback(self._stop_after)
        if not future.done():
            raise RuntimeError('Event loop stopped before Future completed.')
        return future.result()

    def _run(self) -> None:
        """A thread's running loop is known by this frame. In a global, every turn would look like progress."""
        self._is_running = True
        try:
            while True:
                self._report_abandoned()
                self._begin_turn()
                self._call_ready()
                if self._is_stopping:
                    break
        finally:
            self._is_running = self._is_stopping = False

    def _report_abandoned(self) -> None:
        # Another thread may hold the future.
        while _unretrieved and _count_threads() == 1 and (future := _abandoned(_unretrieved)) is not None:
            future._loop.call_exception_handler(_never_retrieved(future))

    def _has_work(self) -> bool:
        return bool(self._ready) or self._is_stopping

    def _begin_turn(self) -> None:
        if self._timers:
            _interrupt()
            while self._timers and self._end_a_timer():
                pass
        elif self._has_work():
            sys_sched()
        else:
            _enqueue(self._idle)
            _sleep(self._idle, False, 'event')

    def _end_a_timer(self) -> bool:
        labels = [timer._label for timer in self._timers] + ['no timer'] * self._has_work()
        place = _choose(list(range(len(labels))), labels)
        if place == len(self._timers):
            return False
        _end_countdown(self._timers[place]._countdown)
        self._ready.append(self._timers[place])
        self._timers = self._timers[:place] + self._timers[place + 1:]
        return True

    def _call_ready(self) -> None:
        """What these make ready waits for the next turn."""
        for _ in range(len(self._ready)):
            self._call(self._ready.pop(0))

    def _call(self, handle: Handle) -> None:
        if handle._is_cancelled:
            return
        try:
            handle._callback(*handle._args)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:
            message = f'Exception in callback {_name_of(handle._callback)}()'
            self.call_exception_handler({'message': message, 'exception': error, 'handle': handle})


BaseEventLoop = AbstractEventLoop

