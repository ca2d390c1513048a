"""Lets one of a script's threads run at a time, and asks a strategy which."""
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from .carriers import Carrier, carrier_for
from .operation import Location, Operation

MOST_STEPS = 1500


class Abandoned(BaseException):
    """Unwinds a thread that is left over when the run ends."""


class Task:
    """One of the script's threads."""

    def __init__(self, index: int) -> None:
        self.index, self.carrier = index, carrier_for(index)
        self.pending: Operation | None = None
        self.is_switchable = True
        self.has_returned = False
        # Waits until this thread has registered itself with `threading`.
        self.starter: Task | None = None
        self.timeouts = self.timed_wakeups = 0
        self.last_lap: tuple | None = None
        self.spin_lines: set[int] = set()

    def can_run(self) -> bool:
        pending = self.pending
        return pending is not None and (pending.is_ready is None or pending.is_ready())


class Strategy(Protocol):
    def pick_thread(self, tasks: list[Task], current: Task) -> Task | None:
        """None ends the run."""

    def pick_number(self, count: int) -> int: ...


class Scheduler:
    def begin(self, strategy: Strategy, on_end: Callable[[], None]) -> None:
        """The caller becomes the first thread. `on_end` sees the threads before they are unwound."""
        self.strategy, self._on_end = strategy, on_end
        self.current = Task(0)
        self.tasks = [self.current]
        self.steps: list[Operation] = []
        # Locations are addresses, which must not be used again within a run.
        self.kept_alive: list[object] = []
        self.is_over = False

    def step(self, operation: Operation) -> None:
        """Returns when it is this thread's turn to carry out the operation."""
        if self.is_over:
            raise Abandoned
        task = self.current
        if not task.is_switchable:
            return
        operation.thread, task.pending = task.index, operation
        successor = task.starter or self._pick()
        task.starter = None
        if successor is not task:
            self._switch_to(successor)
            operation.refresh()
        if self.is_over:
            raise Abandoned
        task.pending = None
        self.steps.append(operation)

    def read(self, locations: Callable[[], list[Location]], line: int | None = None) -> None:
        """A step that reads whatever `locations` gives when its turn comes."""
        operation = Operation(locations(), (), None, line)
        operation.look_again = lambda: (locations(), ())
        self.step(operation)

    def without_switching(self, function: Callable, *args: object) -> object:
        task = self.current
        was_switchable, task.is_switchable = task.is_switchable, False
        try:
            return function(*args)
        finally:
            task.is_switchable = was_switchable

    def spawn(self, body: Callable[[], None]) -> None:
        """Runs a new thread up to its first step."""
        task = Task(len(self.tasks))
        task.starter, task.is_switchable = self.current, False
        task.carrier.job = lambda: self._carry(task, body)
        self.tasks.append(task)
        self.steps[-1].started_thread = task.index
        self._switch_to(task)

    def finish(self) -> None:
        """Called by the first thread when it is done. Lets the others run out, and unwinds those that cannot."""
        with suppress(Abandoned):
            self.halt()
        for task in self.tasks[1:]:
            if not task.has_returned:
                self._switch_to(task)

    def halt(self) -> None:
        """The calling thread takes no more steps."""
        if not self.is_over:
            successor = self._pick()
            if successor is not self.current:
                self._switch_to(successor)
        raise Abandoned

    def _pick(self) -> Task:
        task = self.strategy.pick_thread(self.tasks, self.current) if len(self.steps) < MOST_STEPS else None
        if task is None:
            self.is_over = True
            self._on_end()
        return task or self.tasks[0]

    def _switch_to(self, successor: Task) -> None:
        carrier, self.current = self.current.carrier, successor
        successor.carrier.wake()
        carrier.sleep()

    def _carry(self, task: Task, body: Callable[[], None]) -> Carrier:
        with suppress(Abandoned):
            body()
        task.has_returned = True
        self.current = self.tasks[0] if self.is_over else self._pick()
        return self.current.carrier


scheduler = Scheduler()
