"""Blocks a thread whose loop has come round unchanged, until something that it read is written."""
from types import FrameType

from .frames import top_of_stack
from .operation import Operation
from .scheduler import scheduler


def note_progress() -> None:
    """A `for` loop moves on in a way that its frame does not show."""
    scheduler.current.last_lap = None


def complete_lap(frame: FrameType, loop_lines: set[int]) -> None:
    task, steps = scheduler.current, scheduler.steps
    place, values = (id(frame), frame.f_lasti), top_of_stack(frame)
    if task.last_lap:
        last_place, last_values, first_step = task.last_lap
        if place == last_place and list(map(id, values)) == list(map(id, last_values)):
            own = [index for index in range(first_step, len(steps)) if steps[index].thread == task.index]
            if not any(steps[index].writes for index in own):
                task.spin_lines = loop_lines | {steps[index].line for index in own if steps[index].line}
                _wait_for_change(own)
                task.spin_lines = set()
    task.last_lap = place, values, len(steps)


def _wait_for_change(readings: list[int]) -> None:
    steps = scheduler.steps

    def has_changed() -> bool:
        return any(steps[index].conflicts_with(later) for index in readings for later in steps[index + 1:])

    scheduler.step(Operation([location for index in readings for location in steps[index].reads], (), has_changed))
