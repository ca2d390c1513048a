"""Private copies of CPython's `threading` and `queue`, run from their own source on the scheduler's locks."""
import _queue
import _thread
import builtins
import importlib.util
import itertools
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace

from . import clock
from .blocking import Lock, Sentinel, SimpleQueue
from .operation import THREAD_LIST, Location, Operation
from .scheduler import scheduler

_modules: dict[str, object] = {}
# For each task, its `Thread` and that thread's sentinel
_threads: list[object] = []
_sentinels: dict[int, Sentinel] = {}


def import_module(name: str, *args: object) -> object:
    return _modules.get(name) or builtins.__import__(name, *args)


def _load(name: str) -> ModuleType:
    spec = importlib.util.find_spec(name)
    module = importlib.util.module_from_spec(spec)
    module.__builtins__ = {**vars(builtins), '__import__': import_module}
    spec.loader.exec_module(module)
    _modules[name] = module
    return module


def _life(thread: object) -> Location:
    return id(thread), 'life'


def _start_new_thread(bootstrap: Callable[[], None], args: tuple) -> None:
    def body() -> None:
        sys.settrace(tracer)
        try:
            bootstrap()
        finally:
            sys.settrace(None)

    tracer = sys.gettrace()
    scheduler.spawn(body)


def _set_sentinel() -> Sentinel:
    thread = sys._getframe(1).f_locals['self']
    _threads.append(thread)
    _sentinels[id(thread)] = Sentinel(_life(thread))
    return _sentinels[id(thread)]


class _RegistryLock:
    """Guards the table of threads. No switch happens while it is held, so it need not block."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        # Entering itself in the table is the last thing that a new thread does before `run`.
        task = scheduler.current
        if task.starter:
            task.is_switchable = True
            scheduler.step(Operation())


class _ShutdownLock:
    """Guards the set of threads that the process waits for before it exits."""

    def __enter__(self) -> None:
        scheduler.step(Operation((THREAD_LIST,)))

    def __exit__(self, *error: object) -> None:
        pass


def _make_bookkeeping_atomic(threading: ModuleType) -> None:
    """Makes one step each of a thread's start, its end and a question about them.

    The library's code still runs. Switching within it would multiply the schedules of every script by hundreds.
    """
    thread_class, atomically = threading.Thread, scheduler.without_switching
    start, delete, is_alive = thread_class.start, thread_class._delete, thread_class.is_alive
    wait_for_end = thread_class._wait_for_tstate_lock

    def start_in_one_step(thread: object) -> None:
        started = id(getattr(thread, '_started', None)), '_flag'
        scheduler.step(Operation((), (THREAD_LIST, _life(thread), started)))
        atomically(start, thread)

    def end_in_one_step(thread: object) -> None:
        _sentinels[id(thread)].release()
        delete(thread)

    def is_alive_in_one_step(thread: object) -> bool:
        scheduler.kept_alive.append(thread)
        scheduler.step(Operation((_life(thread),)))
        return atomically(is_alive, thread)

    def wait_in_one_step(thread: object, block: bool = True, timeout: float = -1) -> None:
        _sentinels[id(thread)].acquire(block, timeout)
        atomically(wait_for_end, thread, False)

    def survey_in_one_step(survey: Callable[[], object]) -> object:
        scheduler.read(lambda: [THREAD_LIST, *map(_life, _threads)])
        return survey()

    thread_class.start, thread_class._delete = start_in_one_step, end_in_one_step
    thread_class.is_alive, thread_class._wait_for_tstate_lock = is_alive_in_one_step, wait_in_one_step
    threading.active_count = partial(survey_in_one_step, threading.active_count)
    threading.enumerate = partial(survey_in_one_step, threading.enumerate)
    threading._active_limbo_lock, threading._shutdown_locks_lock = _RegistryLock(), _ShutdownLock()
    # It only saves memory, by looking at threads that no step has declared.
    threading._maintain_shutdown_locks = lambda: None


def reset() -> None:
    """Puts the modules back as they are in a new process."""
    for table in _threads, _sentinels, threading._active, threading._limbo, threading._shutdown_locks:
        table.clear()
    threading._counter = itertools.count(1).__next__
    threading._main_thread = scheduler.without_switching(threading._MainThread)


_modules['_thread'] = SimpleNamespace(**{
    # Without the one in C, `threading` uses its own `RLock`.
    **{name: value for name, value in vars(_thread).items() if name != 'RLock'},
    'allocate_lock': Lock,
    'start_new_thread': _start_new_thread,
    '_set_sentinel': _set_sentinel,
})
_modules['_queue'] = SimpleNamespace(SimpleQueue=SimpleQueue, Empty=_queue.Empty)
_modules['time'] = SimpleNamespace(monotonic=clock.Instant, sleep=clock.sleep)

# Importing `threading` takes locks, and so needs a current thread.
scheduler.begin(None, lambda: None)
threading = scheduler.without_switching(_load, 'threading')
_load('queue')
_make_bookkeeping_atomic(threading)
