from _futures import BrokenExecutor, Executor, Future, _CANCELLED, _PENDING, _RUNNING, _rows, check_open, check_options
from _workers import RemoteFuture, Workers, all_of, chunks, run_chunk
from os import cpu_count


class BrokenProcessPool(BrokenExecutor):
    pass


class _Future(RemoteFuture):
    def __init__(self, executor: ProcessPoolExecutor) -> None:
        RemoteFuture.__init__(self)
        self._executor = executor

    def _is_in(self, *states: str) -> bool:
        """CPython calls a job running once it may be among the next to be taken, which is worked out only if asked."""
        _interrupt()
        self._look_into_slots()
        if self._state == _PENDING and states[0] in (_PENDING, _RUNNING):
            place = self._executor._workers.place_of(self)
            if place is None or (place <= self._executor._max_workers and sys_choose([_PENDING, _RUNNING]) == _RUNNING):
                self._state = _RUNNING
        return self._state in states

    def _end(self, state: str) -> None:
        if state == _CANCELLED:
            self._executor._workers.withdraw(self)
            self._announce()
        Future._end(self, state)


class ProcessPoolExecutor(Executor):
    __lacks__ = '_broken _call_queue _pending_work_items _processes'

    def __init__(self, max_workers: int | None = None, mp_context: object = None, initializer: Callable | None = None,
                 initargs: tuple = (), *, max_tasks_per_child: None = None) -> None:
        self._max_workers = cpu_count() if max_workers is None else max_workers
        check_options(self._max_workers, initializer)
        self._max_workers = _size_after_cut(self._max_workers, f'max_workers={self._max_workers}') or self._max_workers
        if max_tasks_per_child is not None:
            _unsupported('max_tasks_per_child')
        self._setup, self._workers, self._is_shut_down = initializer and (initializer, *initargs), None, False
        self._starting = _new_handle()

    def submit(self, fn: Callable, /, *args: object, **kwargs: object) -> Future:
        # Forking has switch points, so another thread that submits has to wait.
        _acquire(self._starting, False, False)
        try:
            if self._workers and self._workers.is_broken:
                raise BrokenProcessPool('A child process terminated abruptly, the process pool is not usable anymore')
            check_open(self._is_shut_down)
            if self._workers is None:
                _exit_handlers.insert(0, self._finish)
                breakage = BrokenProcessPool if _ends_workers() else None
                self._workers = Workers(self._max_workers, 'ForkProcess', False, self._setup, BaseException, None, breakage)
            future = _Future(self)
            self._workers.submit(future, future, fn, args, kwargs)
            return future
        finally:
            _masked(_release, self._starting, False)

    def map(self, fn: Callable, *iterables: Iterable, timeout: float | None = None, chunksize: int = 1) -> Iterator:
        if chunksize < 1:
            raise ValueError('chunksize must be >= 1.')
        parts = chunks(all_of(_rows(iterables)), chunksize)
        return _flattened(Executor.map(self, run_chunk, [fn] * len(parts), parts, timeout=timeout))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        _acquire(self._starting, False, False)
        if self._workers and not self._is_shut_down:
            self._workers.close()
        self._is_shut_down = True
        _masked(_release, self._starting, False)
        if self._workers and cancel_futures:
            for future in list(self._workers._recipients.values()):
                future.cancel()
        if self._workers and wait:
            self._workers.join()
            if self._finish in _exit_handlers:
                _exit_handlers.remove(self._finish)

    def _finish(self) -> None:
        ProcessPoolExecutor.shutdown(self)


def _flattened(parts: Iterator) -> Iterator:
    for part in parts:
        yield from part
