from threading import _started

_SIGKILL, _SIGTERM = 9, 15


class _Family:
    """What a process keeps for itself, and its children begin afresh."""

    def __init__(self, process: Process, parent: Process | None) -> None:
        self.process, self.parent = process, parent
        self.children, self.children_made = [], 0
        # For each queue that it has put into: the function that waits until all has been sent.
        self.flushes = []
        # Those that it has made and not closed. In CPython, a child's copy of its parent's frames holds on to the rest.
        self.connections = []


class Process:
    __lacks__ = 'authkey daemon name sentinel'

    def __init__(self, group: None = None, target: Callable | None = None, name: str | None = None, args: Iterable = (),
                 kwargs: dict = {}, *, daemon: bool | None = None) -> None:
        assert group is None, 'group argument must be None for now'
        self._identity = next_identity()
        self.name = name or f"{type(self).__name__}-{':'.join([str(number) for number in self._identity])}"
        self.daemon = current_process().daemon if daemon is None else daemon
        self._target, self._args, self._kwargs = target, tuple(args), dict(kwargs)
        self._creator, self._child_id, self._exit_code, self._last_signal = current_process(), None, None, None
        self._is_closed = False

    def __repr__(self) -> str:
        state = ('started' if self is current_process() else 'closed' if self._is_closed
                 else 'initial' if self._child_id is None else 'started' if _is_aside() or self.exitcode is None
                 else f'stopped exitcode={self._exit_code}')
        pid = f' pid={self._child_id}' if self._child_id else ''
        return f"<{type(self).__name__} name={self.name!r}{pid} {state}{' daemon' * bool(self.daemon)}>"

    def _require_open(self) -> None:
        if self._is_closed:
            raise ValueError('process object is closed')

    def run(self) -> None:
        if self._target:
            self._target(*self._args, **self._kwargs)

    def start(self) -> None:
        self._require_open()
        assert self._child_id is None, 'cannot start a process twice'
        assert self._creator is current_process(), 'can only start a process object created by current process'
        assert not current_process().daemon, 'daemonic processes are not allowed to have children'
        _with_buffers('_flush_standard')
        close_dropped_connections()
        child = sys_fork()
        if child == 0:
            # Without the parent's frames, whose handlers are no business of the child's.
            _become(_first_thread, self._run_as_child)
        self._child_id, self._target, self._args, self._kwargs = child, None, None, None
        family().children.append(self)

    def _run_as_child(self) -> None:
        _families[0] = _Family(self, self._creator)
        for ident in list(_started):
            if ident != _thread_id():
                del _started[ident]
        # It will end as by `os._exit`, and so never flushes what it has inherited.
        _with_buffers('_forget_files')
        if stdin := _global('_files', '_stdin'):
            stdin._become_empty()
        _forget_exit_handlers()
        _exit_handlers.append(leave)
        self.run()

    def _has_ended(self, gives_up: bool) -> bool:
        close_dropped_connections()
        # A signal takes a moment to have its effect.
        if self._exit_code is None and not (gives_up and self._last_signal and _times_out()):
            found = _wait_for_child(self._child_id, int(gives_up))
            if type(found) is tuple and found[0]:
                self._note_end(found[1])
        return self._exit_code is not None

    def _note_end(self, status: int) -> None:
        # One thread may stop the child while another waits for it.
        if self._exit_code is None:
            self._exit_code = -self._last_signal if self._last_signal else _exit_code(status)
            family().children.remove(self)

    def join(self, timeout: float | None = None) -> None:
        self._require_open()
        assert self._creator is current_process(), 'can only join a child process'
        assert self._child_id is not None, 'can only join a started process'
        _timed(timeout, self._has_ended, timeout is not None)

    def is_alive(self) -> bool:
        self._require_open()
        if self is current_process():
            return True
        assert self._creator is current_process(), 'can only test a child process'
        return self._child_id is not None and not self._has_ended(True)

    @property
    def exitcode(self) -> int | None:
        self._require_open()
        return self._exit_code if self._child_id is not None and self._has_ended(True) else None

    @property
    def pid(self) -> int | None:
        self._require_open()
        return sys_getpid() if self is current_process() else self._child_id

    ident = pid

    def _send_signal(self, signal: int) -> None:
        self._require_open()
        if self._child_id is None:
            raise AttributeError("'NoneType' object has no attribute 'terminate'")
        if self._creator is not current_process():
            _unsupported('ending a process that is not a child')
        if _kill(self._child_id, signal, False) is True:
            self._last_signal = signal

    def terminate(self) -> None:
        self._send_signal(_SIGTERM)

    def kill(self) -> None:
        self._send_signal(_SIGKILL)

    def close(self) -> None:
        if not self._is_closed and self.is_alive():
            raise ValueError('Cannot close a process while it is still running. You should first call join() or terminate().')
        self._is_closed = True


class _MainProcess(Process):
    def __init__(self) -> None:
        self.name, self.daemon, self._identity, self._is_closed = 'MainProcess', False, (), False
        self._creator = self._child_id = self._exit_code = None


_families = [_Family(_MainProcess(), None)]


def family() -> _Family:
    return _families[0]


def next_identity() -> tuple:
    family().children_made += 1
    return current_process()._identity + (family().children_made,)


def current_process() -> Process:
    return family().process


def parent_process() -> Process | None:
    return family().parent


def active_children() -> list:
    return [child for child in family().children[:] if child.is_alive()]


def close_dropped_connections() -> None:
    """CPython does so at once. Here it comes before whatever could wait for it."""
    connections = family().connections
    # Another thread may hold the connection.
    while connections and (dropped := _abandoned(connections)) is not None and _count_threads() == 1:
        dropped.close()


def stop_all(children: Iterable) -> None:
    """In one step: no child could tell that from being slow."""
    _interrupt()
    for child in children:
        if child._exit_code is None:
            _masked(child._send_signal, _SIGTERM)
            if child._last_signal:
                child._note_end(0)


def leave() -> None:
    """What CPython does as a process ends."""
    joined = []
    while threads := [it for it in _started.values() if not (it in joined or it.daemon or it.ident == _thread_id())]:
        joined += threads
        for thread in threads:
            thread.join()
    if daemons := [child for child in family().children if child.daemon]:
        stop_all(daemons)
    for child in family().children[:]:
        child._has_ended(False)
    _set_daemon(False)
    for flush in family().flushes:
        flush()
