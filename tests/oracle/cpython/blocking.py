"""Stand-ins for everything that blocks in C. A timed wait that is scheduled while it would block times out."""
import _queue
import sys
from collections.abc import Callable

from .operation import Location, Operation
from .scheduler import scheduler


def _step_at_gate(gate: object, is_open: Callable[[], bool], waits: bool) -> bool:
    # Tracing would slow the scheduler's own code down.
    tracer = sys.gettrace()
    sys.settrace(None)
    operation = Operation((), (gate,), is_open if waits else None)
    operation.gate = gate
    scheduler.step(operation)
    operation.found_gate_open = found_open = is_open()
    sys.settrace(tracer)
    return found_open


class Lock:
    def __init__(self) -> None:
        self._is_held = False

    def _is_free(self) -> bool:
        return not self._is_held

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout != -1 and not blocking:
            raise ValueError("can't specify a timeout for a non-blocking call")
        if timeout != -1 and timeout < 0:
            raise ValueError('timeout value must be positive')
        was_free = _step_at_gate(self, self._is_free, blocking and timeout == -1)
        self._is_held = True
        if timeout != -1:
            scheduler.current.timed_wakeups += was_free
            scheduler.current.timeouts += not was_free
        return was_free

    def release(self) -> None:
        if _step_at_gate(self, self._is_free, False):
            raise RuntimeError('release unlocked lock')
        self._is_held = False

    def locked(self) -> bool:
        return not _step_at_gate(self, self._is_free, False)

    __enter__ = acquire

    def __exit__(self, *error: object) -> None:
        self.release()


class Sentinel:
    """The lock that a thread holds for as long as it lives.

    A joiner passes without holding it. Otherwise two joiners could trip an assertion in `Thread._stop`, which is
    CPython's bug and not the script's.
    """

    def __init__(self, life: Location) -> None:
        self._life, self._index = life, scheduler.current.index
        self._is_held = False

    def __hash__(self) -> int:
        # `_shutdown` goes through a set of these, in an order that must be the same in every run.
        return self._index

    def _is_free(self) -> bool:
        return not self._is_held

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not scheduler.current.is_switchable and blocking:
            self._is_held = True
            return True
        operation = Operation((self._life,), (), self._is_free if blocking and timeout == -1 else None)
        operation.gate = self._life
        scheduler.step(operation)
        return not self._is_held

    def release(self) -> None:
        if self._is_held:
            scheduler.step(Operation((), (self._life,)))
            self._is_held = False

    def locked(self) -> bool:
        return self._is_held


class SimpleQueue:
    """CPython's own, called only when it will not block. Its twin in `queue.py` is not atomic, as this one is."""

    def __init__(self) -> None:
        self._items = _queue.SimpleQueue()

    def _has_items(self) -> bool:
        return not self._items.empty()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        _step_at_gate(self, self._has_items, False)
        self._items.put(item)

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if block and timeout is not None and timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        _step_at_gate(self, self._has_items, block and timeout is None)
        return self._items.get_nowait()

    def put_nowait(self, item: object) -> None:
        self.put(item)

    def get_nowait(self) -> object:
        return self.get(False)

    def qsize(self) -> int:
        _step_at_gate(self, self._has_items, False)
        return self._items.qsize()

    def empty(self) -> bool:
        return self.qsize() == 0
