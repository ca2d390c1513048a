# The workers of a `ThreadPool`. As in CPython, callbacks run in one further thread, so they never race with each other.
from threading import Thread, _unnamed

# CPython's pool has so many threads of its own, which use up numbers.
_HANDLER_THREADS = 3


class _Inbox:
    def __init__(self) -> None:
        self.items, self._has_items = [], _new_handle()

    def add(self, *items: object) -> None:
        self.items += items
        _publish(items)
        _set_count(self._has_items, 1)

    def take(self) -> object:
        _set_daemon(True)
        _wait_while(self._has_items, 0, False, 'get')
        _set_daemon(False)
        _set_count(self._has_items, len(self.items) > 1)
        return self.items.pop(0)


class ThreadWorkers:
    _is_stopped = False

    def __init__(self, count: int, setup: tuple | None) -> None:
        self._jobs, self._results = _Inbox(), _Inbox()
        self._threads = [Thread(target=self.worker, args=(setup,), daemon=True) for _ in range(count)]
        _unnamed[0] += _HANDLER_THREADS
        self._collector = _start(True, True, self._collect) if _sees_job_order() else None
        for thread in self._threads:
            _masked(thread.start)

    def worker(self, setup: tuple | None) -> None:
        """Its name is part of the thread's."""
        if setup:
            setup[0](*setup[1:])
        while self._run(self._jobs.take()):
            pass

    def _run(self, job: tuple | None) -> bool:
        if job:
            recipient, function, args, kwargs = job
            try:
                outcome = function(*args, **kwargs), None
            except Exception as error:
                outcome = None, error
            _interrupt()
            if self._collector:
                self._results.add((recipient, outcome))
            elif not self._is_stopped:
                _publish(outcome)
                recipient._finish(*outcome)
        return job is not None

    def _collect(self) -> None:
        while (result := self._results.take()) and not self._is_stopped:
            result[0]._finish(*result[1])
            del result

    def submit(self, future: object, *job: object) -> None:
        self._jobs.add(job)

    def close(self) -> None:
        self._jobs.add(*[None] * len(self._threads))

    def stop(self) -> None:
        """A job that has begun runs on, and its result is lost."""
        _interrupt()
        self._is_stopped = True
        self._jobs.items.clear()
        self.close()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()
        if self._collector:
            self._results.add(None)
            _join(self._collector, False)
