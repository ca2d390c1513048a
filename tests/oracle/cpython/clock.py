"""A clock that orders nothing. The library only ever computes `now() + timeout - now()`, which becomes a choice."""
from .scheduler import scheduler


class Instant:
    def __init__(self, seconds_ahead: float = 0) -> None:
        task = scheduler.current
        self._seconds_ahead, self._timeouts, self._wakeups = seconds_ahead, task.timeouts, task.timed_wakeups

    def __add__(self, seconds: float) -> 'Instant':
        return Instant(seconds)

    def __sub__(self, now: 'Instant') -> float:
        if now._timeouts > self._timeouts:
            return 0
        # The time can also run out between being woken and looking at the clock.
        if now._wakeups > self._wakeups and scheduler.strategy.pick_number(2):
            return 0
        return self._seconds_ahead


def sleep(seconds: float) -> None:
    """Threads can switch at the next step anyway."""
    if seconds < 0:
        raise ValueError('sleep length must be non-negative')
