"""Runs programs on CPython's own asyncio, once for every way in which timers can end, and prints what comes of them.

With two arguments the programs are generated from that range of seeds; with none they are those in `programs/`.
For each, NUL separates: its source, the problems that must be found, those that may be, and its sorted outputs.
"""

import asyncio
import gc
import heapq
import itertools
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from generate import generate

if sys.version_info[:2] != (3, 11):
    sys.exit('This test needs CPython 3.11.')

MOST_GENERATED_RUNS = 400


class Hang(BaseException):
    pass


class OrderedSet(dict):
    add = dict.setdefault

    def discard(self, item: object) -> None:
        self.pop(item, None)


class Run:
    """One run, which makes the given choices and then always the first."""

    def __init__(self, choices: list[int]) -> None:
        self.choices, self.widths, self.problems, self.lines, self.tasks_made = choices, [], set(), [], 0

    def choose(self, width: int) -> int:
        self.widths.append(width)
        self.choices += [0] * (len(self.widths) - len(self.choices))
        return self.choices[len(self.widths) - 1]

    def make_task(self, loop: asyncio.AbstractEventLoop, coroutine: object, **keywords: object) -> asyncio.Task:
        """Numbers tasks from 1, as in a new process."""
        task = asyncio.Task(coroutine, loop=loop, name=f'Task-{self.tasks_made + 1}', **keywords)
        task.number = self.tasks_made = self.tasks_made + 1
        return task

    def note(self, loop: asyncio.AbstractEventLoop, context: dict) -> None:
        if isinstance(context.get('exception'), Exception):
            self.problems.add('fails')

    def execute(self, code: object, make_loop: type) -> str:
        asyncio.events.new_event_loop = lambda: make_loop(self)
        asyncio.set_event_loop_policy(None)
        asyncio.get_event_loop_policy().new_event_loop = asyncio.events.new_event_loop
        write = lambda *args: self.lines.append(' '.join(map(str, args)) + '\n')
        try:
            exec(code, {'print': write, '__name__': '__main__'})
        except Hang:
            pass
        except BaseException:
            self.problems.add('fails')
        output = ''.join(self.lines)
        # That is when CPython reports the exceptions that nothing retrieved.
        gc.collect()
        return output


class ClockLoop(asyncio.SelectorEventLoop):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.set_exception_handler(run.note)
        self.set_task_factory(run.make_task)


class ChoosingLoop(asyncio.BaseEventLoop):
    """CPython's loop on a clock that stands still, so that only the chosen timers come due."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run, self._selector = run, self
        self.set_exception_handler(run.note)
        self.set_task_factory(run.make_task)

    def time(self) -> float:
        return 0

    def select(self, *ignored: object) -> None:
        """There is no input or output to wait for."""

    _process_events = _write_to_self = select

    def call_at(self, when: float, *args: object, **keywords: object) -> asyncio.TimerHandle:
        return super().call_at(1, *args, **keywords)

    def _run_once(self) -> None:
        timers = [timer for timer in self._scheduled if not timer.cancelled()]
        has_work = bool(self._ready) or self._stopping
        if 'hangs' in self.run.problems or not (timers or has_work):
            self.run.problems.add('hangs')
            raise Hang
        while timers and (place := self.run.choose(len(timers) + has_work)) < len(timers):
            timer, has_work = timers.pop(place), True
            timer._when = -len(timers) - 1
        heapq.heapify(self._scheduled)
        super()._run_once()


def all_runs(code: object) -> Iterator[tuple[str, frozenset[str]]]:
    choices = []
    while True:
        run = Run(choices)
        yield run.execute(code, ChoosingLoop), frozenset(run.problems)
        while choices and choices[-1] + 1 == run.widths[len(choices) - 1]:
            choices.pop()
        if not choices:
            return
        choices[-1] += 1


def report(source: str, most_runs: int | None) -> None:
    code = compile(source, 'program', 'exec')
    runs = list(itertools.islice(all_runs(code), most_runs))
    if len(runs) == most_runs:
        return
    outputs = sorted({output for output, problems in runs if not problems})
    may = {problem for _, problems in runs for problem in problems}
    # A run that has both problems ends at whichever is noticed first.
    must = {problem for _, problems in runs if len(problems) == 1 for problem in problems}
    if most_runs is None and not may:
        assert Run([]).execute(code, ClockLoop) in outputs, f'a real clock gives another output for\n{source}'
    print(source, ' '.join(must), ' '.join(may), *outputs, sep='\0', end='\1')


warnings.simplefilter('ignore')
sys.unraisablehook = lambda details: None
# CPython cancels tasks in the order of their addresses, and Tessera in that of their creation.
unordered_tasks = asyncio.tasks.all_tasks
asyncio.tasks.all_tasks = lambda loop=None: sorted(unordered_tasks(loop), key=lambda task: task.number)
asyncio.taskgroups.set = OrderedSet
gc.freeze()
if sys.argv[1:]:
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        report(generate(seed), MOST_GENERATED_RUNS)
else:
    for path in sorted(Path(__file__).parent.glob('programs/*.py')):
        report(path.read_text(), None)
