"""Makes CPython behave as docs/system.md says that Tessera does, one named difference at a time."""
import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .library import threading
from .run import SCRIPT_FILE
from .scheduler import scheduler


@contextmanager
def _notify_wakes_any_waiter() -> Iterator[None]:
    notify = threading.Condition.notify

    def notify_any(condition: object, n: int = 1) -> None:
        waiters = condition._waiters
        if sys._getframe(1).f_code.co_filename == SCRIPT_FILE and 0 < n < len(waiters):
            groups = list(itertools.combinations(waiters, n))
            for waiter in groups[scheduler.strategy.pick_number(len(groups))]:
                waiters.remove(waiter)
                waiters.appendleft(waiter)
        notify(condition, n)

    threading.Condition.notify = notify_any
    try:
        yield
    finally:
        threading.Condition.notify = notify


DIFFERENCES = {'notify': _notify_wakes_any_waiter}
