"""The happens-before order of a run's steps, and the pairs of steps that could have gone the other way round."""
from .operation import Location, Operation

# For each thread, the index of its last step that happens before a given step, or is that step
Clock = dict[int, int]


class History:
    def __init__(self, steps: list[Operation], known_clocks: list[Clock]) -> None:
        """`known_clocks` are those of the first steps, which an earlier run shared and found the races of."""
        self.steps, self.clocks = steps, known_clocks
        # The index of the earlier step, and the later one's index, operation and clock
        self.races: list[tuple[int, int, Operation, Clock]] = []
        self._thread_clocks: dict[int, Clock] = {0: {}}
        self._last_write: dict[Location, int] = {}
        self._reads_since: dict[Location, list[int]] = {}
        self._last_open: dict[Location, int] = {}
        for index, step in enumerate(steps):
            if index == len(self.clocks):
                self.clocks.append(self._order(index, step))
            self._record(index, step)

    def add_blocked(self, operation: Operation) -> None:
        """A thread that never got a lock could still have got it first."""
        self._order(len(self.steps), operation)

    def happens_before(self, earlier: int, clock: Clock) -> bool:
        return clock.get(self.steps[earlier].thread, -1) >= earlier

    def first_movers(self, earlier: int, later: int, operation: Operation, clock: Clock) -> list[int]:
        """The threads that can go in place of the earlier step, in a run that reverses the race."""
        independent = [
            index for index in range(earlier + 1, later) if not self.happens_before(earlier, self.clocks[index])
        ]
        firsts: dict[int, int] = {}
        for index in independent:
            firsts.setdefault(self.steps[index].thread, index)
        movers = [
            thread for thread, index in firsts.items()
            if not any(self.happens_before(other, self.clocks[index]) for other in firsts.values() if other != index)
        ]
        if not any(self.happens_before(index, clock) for index in firsts.values()):
            movers.append(operation.thread)
        return movers

    def _order(self, index: int, step: Operation) -> Clock:
        own_past = self._thread_clocks[step.thread]
        clock = {**own_past, step.thread: index}
        touched = *step.reads, *step.writes
        rivals = [self._last_write[location] for location in touched if location in self._last_write]
        for location in step.writes:
            rivals += self._reads_since.get(location, ())
        waits_at_gate = step.gate is not None and step.is_ready is not None
        for rival in sorted(rivals, reverse=True):
            if not self.happens_before(rival, clock):
                if not waits_at_gate:
                    self.races.append((rival, index, step, clock))
                for thread, last in self.clocks[rival].items():
                    if last > clock.get(thread, -1):
                        clock[thread] = last
        # A waiter cannot go before the release that it waits for, but it can go before the acquisition.
        if waits_at_gate and step.gate in self._last_open:
            if not self.happens_before(self._last_open[step.gate], own_past):
                self.races.append((self._last_open[step.gate], index, step, clock))
        return clock

    def _record(self, index: int, step: Operation) -> None:
        self._thread_clocks[step.thread] = self.clocks[index]
        if step.started_thread:
            self._thread_clocks[step.started_thread] = self.clocks[index]
        if step.found_gate_open:
            self._last_open[step.gate] = index
        for location in step.reads:
            self._reads_since.setdefault(location, []).append(index)
        for location in step.writes:
            self._last_write[location] = index
            self._reads_since[location] = []
