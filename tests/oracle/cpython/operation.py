"""What a thread is about to do, told before it does it."""
from collections.abc import Callable, Hashable, Sequence

Location = Hashable
# The reads and the writes
Accesses = tuple[Sequence[Location], Sequence[Location]]

CONSOLE: Location = 'console'
THREAD_LIST: Location = 'threads'


class Operation:
    """One step. Until its next one, the thread touches nothing else that is shared and unguarded."""

    __slots__ = ('reads', 'writes', 'is_ready', 'line', 'is_on_one_item', 'thread', 'gate', 'found_gate_open',
                 'started_thread', 'look_again')

    def __init__(self, reads: Sequence[Location] = (), writes: Sequence[Location] = (),
                 is_ready: Callable[[], bool] | None = None, line: int | None = None) -> None:
        self.reads, self.writes, self.is_ready = reads, writes, is_ready
        # Only an access to the script's own data has a line.
        self.line = line
        self.is_on_one_item = False
        self.thread = -1
        # The lock or queue that this uses, and whether a thread waiting there could have gone instead.
        self.gate: Location | None = None
        self.found_gate_open = False
        self.started_thread: int | None = None
        # Where what it touches can change while it waits, as when one collection is put into another
        self.look_again: Callable[[], Accesses] | None = None

    def refresh(self) -> 'Operation':
        if self.look_again:
            self.reads, self.writes = self.look_again()
        return self

    def conflicts_with(self, other: 'Operation') -> list[Location]:
        """The locations that both use, at least one to write."""
        return [
            *(location for location in self.writes if location in other.writes or location in other.reads),
            *(location for location in other.writes if location in self.reads),
        ]
