# The Python side of the system calls: it turns their arguments into plain data, which may itself run Python.
# The calls without arguments, and the private names that are not defined here, are the kernel's: see `calls.rs`.


class Heap:
    __module__ = 'builtins'

    def __repr__(self) -> str:
        return 'Heap(' + ', '.join([f'{name}={value!r}' for name, value in sorted(vars(self).items())]) + ')'


heap = Heap()

# Equal to `limits::CHOICES`.
_MOST_CHOICES = 1 << 20
_ALL_WEIGHT = 10**9


def _require_function(call: str, function: object) -> None:
    if not callable(function):
        raise TypeError(f"{call}() needs a function, not '{type(function).__name__}': write {call}(f, x), not {call}(f(x))")


def sys_spawn(function: Callable, /, *args: object) -> None:
    _require_function('sys_spawn', function)
    return _spawn(_is_daemon(function), function, *args)


def sys_choose(choices: Iterable, /) -> object:
    if isinstance(choices, range) and choices[_MOST_CHOICES:]:
        _too_many_choices()
    items = _take(choices, _MOST_CHOICES + 1)
    if not items:
        raise ValueError('sys_choose() has nothing to choose from')
    if len(items) > _MOST_CHOICES:
        _too_many_choices()
    return _choose(items, [f'{item}' for item in items])


def _cut_range(values: range) -> range:
    if type(values) is not range:
        return values
    what = f'range({values.stop})' if values.start == 0 and values.step == 1 else repr(values)
    return values[:_size_after_cut(_length_of(values), what, False)]


def _length_of(values: Sequence) -> int:
    """A range can be too long for `len`."""
    return -((values.start - values.stop) // values.step) if type(values) is range else len(values)


def _choose_among(values: Sequence) -> object:
    """For `random`. A shrunk program keeps the first value, the last, and some that are spread between them."""
    if _is_shrunk() and type(values) is range:
        length = _length_of(values)
        if size := _size_after_cut(length, f'{values[0]}..{values[-1]}', True):
            values = [values[place * (length - 1) // max(size - 1, 1)] for place in range(size)]
    return sys_choose(values)


def _happens(chance: float) -> bool:
    # Both sides keep some weight, since a check must try them however unlikely they are.
    weight = 1 if chance < 1e-9 else _ALL_WEIGHT - 1 if chance > 1 - 1e-9 else round(chance * _ALL_WEIGHT)
    return _choose([True, False], ['True', 'False'], weight, _ALL_WEIGHT - weight)


def sys_read() -> int:
    return _choose([0, 1], ['0', '1'])


def sys_write(*args: object) -> None:
    return _write(' '.join([str(item) for item in args]))


def sys_bread(key: Hashable, /) -> object:
    hash(key)
    return _bread(key)


def sys_bwrite(key: Hashable, value: object, /) -> None:
    hash(key)
    return _bwrite(key, value)


def _peek(counter: object) -> int:
    """For a count that programs see as an attribute, so that reading it is an access like any other."""
    if _is_aside():
        return _noted(counter)[0]
    _access()
    return _count(counter)


def _poke(counter: object, count: int) -> None:
    _access()
    _set_count(counter, _index(count))


def _masked(function: Callable, *args: object) -> object:
    """Calls it with no switch point, unless it has to wait."""
    _mask(True)
    try:
        return function(*args)
    finally:
        _mask(False)


def _timed(seconds: float | None, wait: Callable, *args: object) -> object:
    """Makes a call that gives something false once so many seconds have passed, and tells the clock if they have."""
    countdown = _start_countdown(seconds)
    result = wait(*args)
    if not result:
        _end_countdown(countdown)
    return result


def _start_countdown(seconds: float | None) -> tuple | None:
    return None if seconds is None or not _compares_times() else (_read_clock(True), seconds)


def _end_countdown(countdown: tuple | None) -> None:
    if countdown:
        start, seconds = countdown
        least = seconds._least() if hasattr(seconds, '__unknown__') else seconds
        _require_gap(None, start, 0 if least < 0 else 10**18 if least > 1e9 else round(least * 1e9))


def _compute_once(owner: object, instance: object) -> object:
    """CPython 3.11 gives each `cached_property` a reentrant lock."""
    cache, key, function = _masked(vars, instance), owner.attrname, owner.func
    if not _is_preemptive():
        value = cache[key] = function(instance)
        return value
    _fine_interrupt()
    if '_lock' not in owner.__dict__:
        owner._lock = _new_handle()
    _masked(_acquire, owner._lock, True, False)
    try:
        if key not in cache:
            value = function(instance)
            _access()
            _drain_stores()
            _publish(value)
            cache[key] = value
        return cache[key]
    finally:
        _masked(_release, owner._lock, True)


class atomic:
    def __enter__(self) -> None:
        if _is_trusted_with('atomic'):
            _interrupt()
            _mask(True)
        else:
            self._is_void = True

    def __exit__(self, *error: object) -> None:
        if not getattr(self, '_is_void', False):
            _mask(False)


def sys_exec(function: Callable, /, *args: object) -> None:
    _require_function('sys_exec', function)
    _begin_exec()
    return _exec((function, *args))


def _clear_heap() -> None:
    vars(heap).clear()


def sys_wait() -> tuple:
    child, status = _checked(_wait_for_child(-1, 0))
    return child, _exit_code(status)


def sys_pipe(capacity: int = 65536) -> tuple:
    if _index(capacity) < 1:
        raise ValueError('a pipe holds at least one byte')
    return _pipe(_index(capacity), False)


def sys_exit(status: int = 0, /) -> None:
    return _exit(_index(status) % 256)


def exit(status: object = None, /) -> None:
    if not _keeps_processes():
        return _exit(0)
    if not _is_bare_thread():
        raise SystemExit(status)
    _with_buffers('_flush_all')
    return sys_exit(0 if status is None else status if isinstance(status, int) else 1)


quit = exit


_DAEMON_MARK = object()


def daemon(function: Callable) -> Callable:
    if not _is_in_submission():
        function.__daemon__ = _DAEMON_MARK
    return function


# What a process does once its first thread's own work is over. Each is called once, the first first.
_exit_handlers = []
_is_exiting = False


def _go_on_to_main(top_level: Callable, module: object) -> None:
    top_level()
    module.main()


def _first_thread(function: Callable, *args: object) -> None:
    try:
        function(*args)
    except SystemExit as request:
        _become(_at_exit, request)
    _become(_at_exit, None)


def _at_exit(request: SystemExit | None) -> None:
    global _is_exiting
    # Another thread can tell, by submitting to an executor.
    if _is_preemptive():
        _interrupt()
    _is_exiting = True
    _set_daemon(True)
    while _exit_handlers:
        _exit_handlers.pop(0)()
    if request:
        raise request


def _has_begun_to_exit() -> bool:
    return _is_exiting


def _forget_exit_handlers() -> None:
    global _is_exiting
    _is_exiting = False
    _exit_handlers.clear()


def _thread_ends(status: int | None) -> None:
    """What a thread stands in when its own function is over, and its end is a switch point. It runs after a handler."""
    if status is not None:
        raise SystemExit(status)


def _shutdown() -> None:
    """What a thread stands in while the power can still fail at the end."""


def _is_daemon(function: Callable) -> bool:
    return getattr(function, '__daemon__', None) is _DAEMON_MARK


_properties = ()


def _property(kind: str, function: Callable) -> Callable:
    global _properties
    _declare(kind, function)
    _properties += (function,)
    return function


def invariant(function: Callable) -> Callable:
    return _property('invariant', function)


def at_end(function: Callable) -> Callable:
    return _property('at_end', function)


def reachable(function: Callable) -> Callable:
    return _property('reachable', function)


def always_eventually(function: Callable) -> Callable:
    return _property('always_eventually', function)


class _Thread:
    def __init__(self, id: int, name: str, line: int, locals: dict, blocked: bool) -> None:
        self.id, self.name, self.line, self.locals, self.blocked = id, name, line, locals, blocked

    def __repr__(self) -> str:
        return f'<t{self.id - 1000} in {self.name}, line {self.line}>'


def _ask(function: Callable, arguments: dict, has_disk: bool, has_threads: bool) -> tuple:
    if has_disk:
        arguments['disk'] = dict(arguments['disk'])
    if has_threads:
        arguments['threads'] = [_Thread(*row) for row in arguments['threads']]
    answer = function(**arguments)
    return bool(answer), answer
