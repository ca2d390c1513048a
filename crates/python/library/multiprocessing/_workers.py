# What `Pool` and `ProcessPoolExecutor` have in common: processes that take jobs, and the way back for the results.
#
# As in CPython, a thread of the parent collects the results in the order in which jobs end. For a program that cannot
# tell that order, each job has a *slot* instead, which its worker fills without a switch and its future looks into.
from _futures import Future
from _mailbox import Mailbox
from _pickling import dumps, loads
from _process import Process, stop_all

_MOST_JOBS = 100_000
# In place of a result.
_WORKER_LOST = ()


def _work(jobs: Mailbox, results: Mailbox, is_up: object, setup: tuple | None, caught: type, jobs_left: int | None,
          is_dismissed: object) -> None:
    _up(is_up, 1)
    if setup:
        _interrupt()
        setup[0](*setup[1:])
    while jobs_left != 0 and _run_next(jobs, results, caught):
        jobs_left = jobs_left and jobs_left - 1
    if is_dismissed and jobs_left != 0:
        _up(is_dismissed, 1)


def _run_next(jobs: Mailbox, results: Mailbox, caught: type) -> bool:
    _set_daemon(True)
    job = jobs._receive()
    _set_daemon(False)
    if job is None:
        return False
    function, args, kwargs = loads(job[1])
    try:
        outcome = dumps((function(*args, **kwargs), None))
    except caught as error:
        outcome = dumps((None, error))
    if _sees_job_order():
        _interrupt()
        results._add((job[0], outcome))
    else:
        _store(job[0][0], outcome)
        _up(job[0][1], 1)
    return True


def require_job_order() -> None:
    if not _sees_job_order():
        _unsupported("giving a pool's job a callback, a timeout or a limit in this way, rather than by keyword,")


class RemoteFuture(Future):
    def __init__(self) -> None:
        Future.__init__(self)
        # Each with its recipient. The future is done once they have all been told.
        self._slots = []

    def _look_into_slots(self) -> None:
        while self._slots and _count(self._slots[0][0][1]):
            (cell, _), recipient = self._slots.pop(0)
            recipient._finish(*loads(_load(cell)))

    def _await_end(self, timeout: float | None) -> bool:
        if not self._slots:
            return Future._await_end(self, timeout)
        if timeout is not None:
            require_job_order()
        for slot, _ in self._slots[:]:
            # A deadlock goes by the name of the object that has the handle.
            self._awaited = slot[1]
            _wait_while(slot[1], 0, False, 'event')
        self._awaited = None
        self._look_into_slots()
        return True


def run_chunk(function: Callable, rows: list) -> list:
    return [function(*row) for row in rows]


def chunks(rows: list, size: int) -> list:
    return [rows[start:start + size] for start in range(0, len(rows), size)]


def all_of(iterable: Iterable) -> list:
    items = _take(iterable, _MOST_JOBS + 1)
    if len(items) > _MOST_JOBS:
        _unsupported(f'giving a pool more than {_MOST_JOBS} items at once')
    return items


class Workers:
    is_broken = _is_closed = False

    def __init__(self, count: int, kind: str, is_daemon: bool, setup: tuple | None, caught: type,
                 jobs_each: int | None = None, breakage: type | None = None) -> None:
        """A worker that ends before it is dismissed is replaced if `jobs_each` is given. With `breakage`, all jobs raise that."""
        self._job_box, self._result_box, self._worker_processes = Mailbox(), Mailbox(), []
        # Who is told of each result, by the job's number. The lowest free number is used, to spare states.
        self._recipients, self._is_stopped = {}, False
        self._breakage, self._watchers, is_up = breakage, [], _new_common_handle()

        def new_worker(is_dismissed: object) -> Process:
            args = self._job_box, self._result_box, is_up, setup, caught, jobs_each, is_dismissed
            worker = Process(target=_work, args=args, daemon=is_daemon)
            worker.name = worker.name.replace('Process', kind)
            worker.start()
            return worker

        dismissals = [(jobs_each or breakage) and _new_common_handle() for _ in range(count)]
        for is_dismissed in dismissals:
            self._worker_processes.append(new_worker(is_dismissed))
            # Nothing shows when a worker comes up, so waiting for that only spares states.
            _down(is_up, False)
        self._collector = _start(True, True, self._collect) if _sees_job_order() else None
        for place in range(count if jobs_each or breakage else 0):
            self._watchers.append(_start(True, True, self._watch, place, dismissals[place], new_worker))

    def _watch(self, place: int, is_dismissed: object, new_worker: Callable) -> None:
        while self._worker_processes[place]._has_ended(False) and not (_count(is_dismissed) or self._is_stopped):
            if self._breakage:
                return self._result_box._add(_WORKER_LOST)
            if self._is_closed and not self._recipients:
                return
            self._worker_processes[place] = new_worker(is_dismissed)
            if self._is_stopped:
                self.stop()

    def _break(self) -> None:
        self.stop()
        self.is_broken = True
        error = self._breakage('A process in the process pool was terminated abruptly while the future was running or pending.')
        while self._recipients:
            self._recipients.pop(next(iter(self._recipients)))._finish(None, error)

    def submit(self, future: RemoteFuture, recipient: object, function: Callable, args: tuple, kwargs: dict) -> None:
        """The recipient's `_finish` gets the result and the exception. The caller has passed a switch point."""
        try:
            job = dumps((function, args, kwargs))
        except Exception as error:
            return recipient._finish(None, error)
        _publish(recipient)
        if not _sees_job_order():
            slot = _new_common_handle(), _new_common_handle()
            future._slots.append((slot, recipient))
            return self._job_box._add((slot, job))
        number = 0
        while number in self._recipients:
            number += 1
        self._recipients[number] = recipient
        self._job_box._add((number, job))

    def place_of(self, future: RemoteFuture) -> int | None:
        """Among the jobs that no worker has taken."""
        keys = [job and job[0] for job in self._job_box._messages()]
        if future._slots:
            return _position(keys, future._slots[0][0])
        return _position([self._recipients.get(key) for key in keys], future)

    def withdraw(self, future: RemoteFuture) -> None:
        place, jobs = self.place_of(future), self._job_box._messages()
        if future._slots:
            future._slots.clear()
        else:
            del self._recipients[jobs[place][0]]
        self._job_box._keep(jobs[:place] + jobs[place + 1:])

    def _collect(self) -> None:
        while (result := self._result_box._receive()) is not None and not self._is_stopped:
            # It can be stuck in a callback.
            _set_daemon(False)
            if not result:
                return self._break()
            self._recipients.pop(result[0])._finish(*loads(result[1]))
            _set_daemon(True)
            del result

    def close(self) -> None:
        self._is_closed = True
        self._job_box._add(*[None] * len(self._worker_processes))

    def stop(self) -> None:
        stop_all(self._worker_processes)
        self._is_stopped = True

    def join(self) -> None:
        for watcher in self._watchers:
            _join(watcher, False)
        for worker in self._worker_processes:
            worker.join()
        if self._collector:
            self._result_box._add(None)
            _join(self._collector, False)
