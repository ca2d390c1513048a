# Processes, pipes and the one way to block. A model that uses none of this never loads it over `mosaic.py`.
#
# What all processes share is plain data: `_load()` gives a copy, and `_store()` puts it back. No function here keeps
# a copy across a call that ends the step.

_INIT = 1
_SHELL = 1000
_PIPE_BUF = 4096

_switches_at_calls = _wakes_spuriously = _counts_tasks = False


def _boot(is_script: bool, switches_at_calls: bool, wakes_spuriously: bool, counts_tasks: bool) -> dict:
    global _switches_at_calls, _wakes_spuriously, _counts_tasks
    _switches_at_calls, _wakes_spuriously, _counts_tasks = switches_at_calls, wakes_spuriously, counts_tasks
    # A thread is 'system' if sys_spawn made it, and otherwise 'python' or 'daemon'. A file is a pipe and a mode.
    files = {0: (0, 'read'), 1: (0, 'write'), 2: (0, 'write')}
    first = {'parent': _SHELL, 'threads': {1001: 'python' if is_script else 'system'}, 'files': files, 'status': 0}
    return {'processes': {1001: first}, 'pipes': {}}


def _pid(kernel: dict) -> int:
    me = _thread_id()
    for pid, process in kernel['processes'].items():
        if me in process['threads']:
            return pid
    # A property runs in no thread.
    return 1001


def _own(kernel: dict) -> dict:
    return kernel['processes'][_pid(kernel)]


def _look(obstacle: Callable, is_guard: bool) -> tuple | None:
    _acts('guard' if is_guard else '')
    found = obstacle()
    _acts('')
    return found


def _wait(obstacle: Callable, may_give_up: bool = False, is_guard: bool = False) -> bool:
    """Threads switch, and this one is a choice only while `obstacle()` is None. Else it gives `_block`'s arguments.

    For `is_guard`, and `_acts` in general, see `Act` in `reduction/footprints.rs`.
    """
    if not _is_undisturbed() or _look(obstacle, is_guard and not may_give_up) is not None:
        _pause()
    _drain()
    found = _look(obstacle, is_guard and not may_give_up)
    if found is not None and not may_give_up:
        _block(*found)
    return found is None


def _interrupt() -> None:
    """Comes before whatever other threads can see."""
    if _switches_at_calls and not _is_undisturbed():
        _pause()
    _drain()


def _step(label: str) -> None:
    return _act([None], [label])


def _pick(name: str, items: list, texts: list) -> object:
    return _act(items, [name] if len(items) == 1 else [f'{name} {text}' for text in texts])


class atomic:
    def __enter__(self) -> None:
        _interrupt()
        _mask(1)

    def __exit__(self, *error: object) -> None:
        _mask(-1)


def sys_fence() -> None:
    _interrupt()
    return _step('fence')


# Threads


def _edit_roster(thread: int) -> None:
    """With one process and no daemon, threads can start and end in any order."""
    _acts('guard')
    processes = list(_load()['processes'].values())
    _acts('roster' if len(processes) == 1 and 'daemon' not in processes[0]['threads'].values() else '', thread)


def _start(kind: str, function: Callable, args: tuple) -> int:
    thread = _spawn(kind == 'daemon' or _is_daemon(function), function, *args)
    if kind != 'daemon':
        _edit_roster(thread)
    kernel = _load()
    _own(kernel)['threads'][thread] = kind
    _store(kernel)
    _acts('')
    return thread


def sys_spawn(function: Callable, /, *args: object) -> None:
    _require_function('sys_spawn', function)
    _start('system', function, args)


def _siblings(*kinds: str) -> tuple:
    me = _thread_id()
    return tuple([thread for thread, kind in _own(_load())['threads'].items() if thread != me and kind in kinds])


def _any_of(threads: tuple) -> tuple | None:
    return ('join', None, threads) if threads else None


def sys_join() -> None:
    _wait(lambda: _any_of(_siblings('system', 'python', 'daemon')), is_guard=True)
    return _step('join')


def _thread_ends(exit_message: str | None) -> None:
    """The emulator calls this when a thread's function has returned, or raised SystemExit."""
    if exit_message is None:
        _edit_roster(_thread_id())
    kind = _own(_load())['threads'][_thread_id()]
    status = 0 if exit_message in (None, '', 'None') else int(exit_message) if exit_message.lstrip('-').isdigit() else 1
    if exit_message is not None and kind == 'system':
        sys_exit(status)
    if _has_stores():
        _pause()
    # Others can see that a process has ended, since its pipes close.
    if not _siblings('system', 'python') and (len(_load()['processes']) > 1 or _siblings('daemon')):
        _interrupt()
    _drain()
    kernel = _load()
    process = _own(kernel)
    if _thread_id() == _pid(kernel):
        process['status'] = status % 256
    if not _siblings('system', 'python'):
        _end(kernel, process['status'])
    del process['threads'][_thread_id()]
    _store(kernel)
    _end_thread()


# Processes


def sys_fork() -> int:
    child = _fork()
    if child:
        kernel = _load()
        parent = _own(kernel)
        threads = {child: 'system' if parent['threads'][_thread_id()] == 'system' else 'python'}
        kernel['processes'][child] = {'parent': _pid(kernel), 'threads': threads, 'files': dict(parent['files']), 'status': 0}
        _store(kernel)
    return child


def sys_getpid() -> int:
    _step('getpid')
    return _pid(_load())


def sys_exec(function: Callable, /, *args: object) -> None:
    _require_function('sys_exec', function)
    _interrupt()
    _step('exec')
    kernel = _load()
    _own(kernel)['threads'] = {_thread_id(): 'system'}
    _store(kernel)
    _exec((function, *args))


def sys_exit(status: int = 0, /) -> None:
    status = _index(status) % 256
    _interrupt()
    _step('exit')
    _end(_load(), status)


def exit(status: object = None, /) -> None:
    if _own(_load())['threads'].get(_thread_id()) in ('python', 'daemon'):
        raise SystemExit(status)
    sys_exit(0 if status is None else status if isinstance(status, int) else 1)


quit = exit


def _end(kernel: dict, status: int) -> None:
    processes, pid = kernel['processes'], _pid(kernel)
    processes[pid].update(threads={}, files={}, status=status)
    for other, process in list(processes.items()):
        if process['parent'] == pid:
            process['parent'] = _INIT
        if process['parent'] in (_INIT, _SHELL) and not process['threads']:
            del processes[other]
    _drop_unused_pipes(kernel)
    _store(kernel)
    _end_process()


def _children(wanted: int) -> dict:
    kernel = _load()
    me = _pid(kernel)
    return {pid: it for pid, it in kernel['processes'].items() if it['parent'] == me and wanted in (pid, -1)}


def _zombies(wanted: int) -> list:
    return [pid for pid, process in _children(wanted).items() if not process['threads']]


def _running_children(wanted: int) -> tuple | None:
    threads = tuple([thread for process in _children(wanted).values() for thread in process['threads']])
    return ('child', None, threads) if threads and not _zombies(wanted) else None


def _reap(wanted: int, may_give_up: bool) -> tuple:
    if not _wait(lambda: _running_children(wanted), may_give_up):
        return 0, 0
    if not _children(wanted):
        raise ChildProcessError(10, 'No child processes')
    child = _pick('wait', _zombies(wanted), _zombies(wanted))
    kernel = _load()
    status = kernel['processes'].pop(child)['status']
    _store(kernel)
    return child, status


def sys_wait() -> tuple:
    return _reap(-1, False)


# Pipes. Number 0 stands for the console.


def _add(table: dict, value: object, least: int) -> int:
    """Under the lowest free number, and in order, so that history leaves no trace."""
    number = min(set(range(least, least + len(table) + 1)) - set(table))
    entries = sorted([*table.items(), (number, value)], key=lambda entry: entry[0])
    table.clear()
    table.update(entries)
    return number


def sys_pipe(capacity: int = 65536) -> tuple:
    if _index(capacity) < 1:
        raise ValueError('a pipe holds at least one byte')
    _step('pipe')
    kernel = _load()
    pipe = _add(kernel['pipes'], {'data': b'', 'capacity': capacity}, 1)
    ends = tuple([_add(_own(kernel)['files'], (pipe, mode), 0) for mode in ('read', 'write')])
    _store(kernel)
    return ends


def _pipe_at(descriptor: int, *modes: str) -> int:
    pipe, mode = _own(_load())['files'].get(_index(descriptor), (0, None))
    if mode not in modes:
        raise OSError(9, 'Bad file descriptor')
    return pipe


def _holders(kernel: dict, pipe: int, mode: str) -> tuple:
    processes = kernel['processes'].values()
    return tuple([thread for it in processes if (pipe, mode) in it['files'].values() for thread in it['threads']])


def _drop_unused_pipes(kernel: dict) -> None:
    is_open = lambda pipe: _holders(kernel, pipe, 'read') or _holders(kernel, pipe, 'write')
    kernel['pipes'] = {number: pipe for number, pipe in kernel['pipes'].items() if is_open(number)}


def _close(descriptor: int) -> None:
    _interrupt()
    _pipe_at(descriptor, 'read', 'write')
    _step('close')
    kernel = _load()
    del _own(kernel)['files'][descriptor]
    _drop_unused_pipes(kernel)
    _store(kernel)


def _not_ready(pipe: int, mode: str, room: int = 0) -> tuple | None:
    kernel = _load()
    others = _holders(kernel, pipe, 'write' if mode == 'read' else 'read')
    if not others:
        return None
    data, capacity = kernel['pipes'][pipe].values()
    is_ready = data if mode == 'read' else capacity - len(data) >= min(room, capacity)
    return None if is_ready else (mode, None, others)


def _read(descriptor: int, count: int) -> bytes:
    pipe = _pipe_at(descriptor, 'read')
    if _index(count) < 0:
        raise OSError(22, 'Invalid argument')
    if not pipe or not count:
        return b''
    _wait(lambda: _not_ready(pipe, 'read'))
    _step('read')
    kernel = _load()
    content = kernel['pipes'].get(pipe, {'data': b''})
    data, content['data'] = content['data'][:count], content['data'][count:]
    _store(kernel)
    return data


def _write_some(pipe: int, data: bytes) -> int:
    kernel = _load()
    if not _holders(kernel, pipe, 'read'):
        raise BrokenPipeError(32, 'Broken pipe')
    content = kernel['pipes'][pipe]
    data = data[: content['capacity'] - len(content['data'])]
    content['data'] += data
    _store(kernel)
    return len(data)


def _write_all(descriptor: int, data: bytes) -> int:
    if not isinstance(data, bytes):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    pipe, written = _pipe_at(descriptor, 'write'), 0
    if not pipe:
        _write(data.decode(errors='replace'))
        return len(data)
    # A write that could fit is never split.
    room = len(data) if len(data) <= min(_PIPE_BUF, _load()['pipes'][pipe]['capacity']) else 1
    while written < len(data):
        _wait(lambda: _not_ready(pipe, 'write', room))
        _step('write')
        written += _write_some(pipe, data[written:])
    return written


def _describe(pid: int, kernel: dict) -> list:
    """Names and texts, for the inspector."""
    process = kernel['processes'].get(pid)
    if process is None or (len(kernel['processes']) == 1 and pid == 1001 and not kernel['pipes']):
        return []
    state = 'zombie' if not process['threads'] else 'orphan' if process['parent'] == _INIT else 'running'
    rows = [('state', state), ('parent', str(process['parent']))]
    if state == 'zombie':
        rows.append(('status', str(process['status'])))
    for descriptor, (pipe, mode) in process['files'].items():
        if pipe:
            rows.append((f'fd {descriptor}', f"{mode} pipe {pipe}: {kernel['pipes'][pipe]['data']!r}"))
    return rows
