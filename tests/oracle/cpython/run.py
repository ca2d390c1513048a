"""One run of a script, from a fresh module to the exit of the process."""
import builtins
import sys
import traceback
from dataclasses import dataclass
from types import CodeType

from . import library
from .accesses import printed
from .operation import CONSOLE, Operation
from .scheduler import MOST_STEPS, Abandoned, Strategy, Task, scheduler
from .stepper import Tracer

SCRIPT_FILE = '<script>'


@dataclass
class Failure:
    type: str
    line: int
    thread: int
    # The index of the thread's last step
    step: int


class Run:
    def __init__(self, script: CodeType, tracer: Tracer, strategy: Strategy) -> None:
        # What was printed when the process exited, if it did
        self.output: str | None = None
        self.exit_step = -1
        self.failures: list[Failure] = []
        # The lines at which the threads are stuck, if they all are
        self.hang: frozenset[int] | None = None
        self.blocked: list[Operation] = []
        self.is_cut_short = False
        self._console: list[str] = []
        scheduler.begin(strategy, self._inspect_end)
        self.steps = scheduler.steps
        library.reset()
        library.threading.excepthook = lambda report: self._on_uncaught(report.exc_value)
        try:
            sys.settrace(tracer)
            self._run_main_thread(script)
        except Abandoned:
            pass
        finally:
            sys.settrace(None)
        scheduler.finish()

    def _run_main_thread(self, script: CodeType) -> None:
        names = {**vars(builtins), '__import__': library.import_module, 'print': self._print}
        try:
            exec(script, {'__name__': '__main__', '__builtins__': names})
        except (Exception, SystemExit) as error:
            self._on_uncaught(error)
        library.threading._shutdown()
        # Daemons run on unheard, so that the search learns which of their prints could have come before the exit.
        scheduler.step(Operation((CONSOLE,)))
        self.output, self.exit_step = ''.join(self._console), len(self.steps) - 1

    def _print(self, *values: object, sep: str = ' ', end: str = '\n', flush: bool = False) -> None:
        texts = []
        for value in values:
            if printed([value]):
                scheduler.read(lambda: printed([value]), sys._getframe(1).f_lineno)
            texts.append(str(value))
        scheduler.step(Operation((), (CONSOLE,)))
        self._console.append(sep.join(texts) + end)

    def _on_uncaught(self, error: BaseException) -> None:
        """Holds the thread back from ending, since Tessera does not follow a path past the exception."""
        if isinstance(error, SystemExit) or scheduler.is_over:
            return
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == SCRIPT_FILE]
        failure = Failure(type(error).__name__, lines[-1] if lines else 0, scheduler.current.index, len(self.steps) - 1)
        self.failures.append(failure)
        scheduler.halt()

    def _inspect_end(self) -> None:
        waiting = [task for task in scheduler.tasks if task.pending]
        self.blocked = [task.pending for task in waiting if not task.can_run()]
        self.is_cut_short = len(self.steps) >= MOST_STEPS
        if self.output is None and not self.failures and len(self.blocked) == len(waiting) and not self.is_cut_short:
            self.hang = frozenset(line for task in waiting for line in task.spin_lines or _innermost_line(task))


def _innermost_line(task: Task) -> list[int]:
    """Empty for a main thread that has left the script."""
    frames = traceback.walk_stack(sys._current_frames()[task.carrier.ident])
    return [line for frame, line in frames if frame.f_code.co_filename == SCRIPT_FILE][:1]
