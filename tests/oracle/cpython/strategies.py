"""Ways to pick the schedules of successive runs."""
import random

from .causality import Clock, History
from .operation import Operation
from .scheduler import Task


class _Branch:
    """The state before a step."""

    __slots__ = ('chosen', 'runnable', 'wanted', 'asleep', 'numbers')

    def __init__(self, chosen: int, runnable: list[int], asleep: set[int]) -> None:
        self.chosen, self.runnable, self.wanted = chosen, runnable, {chosen}
        # Threads whose going first is covered by other runs
        self.asleep = asleep
        # What the step picked besides, as pairs of a number and how many there were
        self.numbers: list[list[int]] = []


class DepthFirst:
    """Covers every order of conflicting steps, by dynamic partial-order reduction with source sets and sleep sets."""

    def __init__(self) -> None:
        self._path: list[_Branch] = []
        self._clocks: list[Clock] = []
        self._depth = self._numbers_picked = 0
        self._next_asleep: set[int] = set()

    def pick_thread(self, tasks: list[Task], current: Task) -> Task | None:
        depth, path = self._depth, self._path
        if depth == len(path):
            runnable = [task.index for task in tasks if task.can_run()]
            awake = [thread for thread in runnable if thread not in self._next_asleep]
            if not awake:
                return None
            path.append(_Branch(current.index if current.index in awake else awake[0], runnable, self._next_asleep))
        branch = path[depth]
        task = tasks[branch.chosen]
        self._depth, self._numbers_picked = depth + 1, 0
        if self._depth == len(path):
            self._next_asleep = {
                thread for thread in branch.asleep
                if not tasks[thread].pending.refresh().conflicts_with(task.pending.refresh())
            }
        return task

    def pick_number(self, count: int) -> int:
        numbers = self._path[self._depth - 1].numbers
        if self._numbers_picked == len(numbers):
            numbers.append([0, count])
        self._numbers_picked += 1
        return numbers[self._numbers_picked - 1][0]

    def review(self, steps: list[Operation], blocked: list[Operation]) -> History:
        """Plans a run that reverses each race of the one that has just ended."""
        history = History(steps, self._clocks)
        for operation in blocked:
            history.add_blocked(operation)
        for race in history.races:
            branch = self._path[race[0]]
            movers = [thread for thread in history.first_movers(*race) if thread in branch.runnable]
            if movers and branch.wanted.isdisjoint(movers) and branch.asleep.isdisjoint(movers):
                branch.wanted.add(movers[-1])
        return history

    def advance(self) -> bool:
        """Prepares the next run. False if there is none."""
        self._depth = 0
        while self._path and not self._vary(self._path[-1]):
            self._path.pop()
        del self._clocks[max(len(self._path) - 1, 0):]
        return bool(self._path)

    @staticmethod
    def _vary(branch: _Branch) -> bool:
        while branch.numbers:
            last = branch.numbers[-1]
            last[0] += 1
            if last[0] < last[1]:
                return True
            branch.numbers.pop()
        branch.asleep.add(branch.chosen)
        untried = branch.wanted - branch.asleep
        if untried:
            branch.chosen = min(untried)
        return bool(untried)


class RandomWalk:
    """Assumes nothing about which steps commute. It spreads out where a search that is cut short stays in a corner."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.advance()

    def pick_thread(self, tasks: list[Task], current: Task) -> Task | None:
        if self._random.random() > self._switch_rate and current.can_run():
            return current
        runnable = [task for task in tasks if task.can_run()]
        return self._random.choice(runnable) if runnable else None

    def pick_number(self, count: int) -> int:
        return self._random.randrange(count)

    def review(self, steps: list[Operation], blocked: list[Operation]) -> History:
        return History(steps, [])

    def advance(self) -> bool:
        self._switch_rate = self._random.choice((0.05, 0.15, 0.5))
        return True
