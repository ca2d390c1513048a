"""Everything that a script can do in CPython."""
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import takewhile

from .accesses import is_exact
from .causality import History
from .differences import DIFFERENCES
from .operation import CONSOLE, Operation
from .run import SCRIPT_FILE, Failure, Run
from .stepper import tracer_for
from .strategies import DepthFirst, RandomWalk


class _Outcomes:
    def __init__(self, source: str) -> None:
        self._script = compile(source, SCRIPT_FILE, 'exec')
        self._tracer = tracer_for(self._script)
        self.runs = 0
        self.outputs: set[str] = set()
        self.hangs: set[frozenset[int]] = set()
        self.exceptions: set[tuple[str, int]] = set()
        # What happens only once a thread is bound to fail, where Tessera may have ended the path
        self.later_outputs: set[str] = set()
        self.later_exceptions: set[tuple[str, int]] = set()
        self.racing_lines: set[int] = set()
        self.sure_races: set[frozenset[int]] = set()

    def explore(self, strategy: DepthFirst | RandomWalk, most_runs: int) -> bool:
        """Whether that covered every schedule."""
        for _ in range(most_runs):
            run = Run(self._script, self._tracer, strategy)
            self._add(run, strategy.review(run.steps, run.blocked))
            if run.is_cut_short:
                return False
            if not strategy.advance():
                return True
        return False

    def _add(self, run: Run, history: History) -> None:
        self.runs += 1
        if run.output is not None:
            is_later = any(_follows(run.exit_step, failure, history) for failure in run.failures)
            (self.later_outputs if is_later else self.outputs).add(run.output)
        if run.hang is not None:
            self.hangs.add(run.hang)
        for failure in run.failures:
            is_later = any(_follows(failure.step, other, history) for other in run.failures if other is not failure)
            (self.later_exceptions if is_later else self.exceptions).add((failure.type, failure.line))
        for earlier, _, operation, _ in history.races:
            pair = run.steps[earlier], operation
            if all(step.line for step in pair):
                self.racing_lines |= {step.line for step in pair}
                is_sure = not run.failures and not any(step.is_on_one_item for step in pair)
                if is_sure and any(map(is_exact, operation.conflicts_with(pair[0]))):
                    self.sure_races.add(frozenset(step.line for step in pair))


def _follows(step: int, failure: Failure, history: History) -> bool:
    """Whether the step needs the last thing that a thread wrote on its way to failing.

    What the library writes after it last takes a lock counts as one thing, as when a barrier breaks and raises.
    """
    steps = history.steps[:failure.step + 1]
    writes = [index for index, each in enumerate(steps) if each.thread == failure.thread and each.writes]
    last = list(takewhile(lambda index: _is_within_library(steps[index]), reversed(writes))) or writes[-1:]
    return any(history.happens_before(index, history.clocks[step]) for index in last)


def _is_within_library(step: Operation) -> bool:
    return step.line is None and not step.found_gate_open and CONSOLE not in step.writes


def enumerate_outcomes(source: str, most_runs: int, random_runs: int, differences: Sequence[str] = ()) -> dict:
    """Searches for up to `most_runs`. If that does not cover every schedule, adds `random_runs`."""
    outcomes = _Outcomes(source)
    with ExitStack() as stack:
        for name in differences:
            stack.enter_context(DIFFERENCES[name]())
        is_complete = outcomes.explore(DepthFirst(), most_runs)
        if not is_complete:
            outcomes.explore(RandomWalk(0), random_runs)
    return {
        'complete': is_complete,
        'runs': outcomes.runs,
        'outputs': sorted(outcomes.outputs),
        'hangs': sorted(map(sorted, outcomes.hangs)),
        'exceptions': [{'type': name, 'line': line} for name, line in sorted(outcomes.exceptions)],
        'laterOutputs': sorted(outcomes.later_outputs - outcomes.outputs),
        'laterExceptions': [
            {'type': name, 'line': line} for name, line in sorted(outcomes.later_exceptions - outcomes.exceptions)
        ],
        'races': sorted(map(sorted, outcomes.sure_races)),
        'racingLines': sorted(outcomes.racing_lines),
    }
