from _thread_workers import ThreadWorkers
from _workers import RemoteFuture, Workers, all_of, chunks, require_job_order, run_chunk
from os import cpu_count


class ProcessError(Exception):
    pass


class TimeoutError(ProcessError):
    pass


class AsyncResult:
    def __init__(self, callback: Callable | None = None, error_callback: Callable | None = None) -> None:
        if callback or error_callback:
            require_job_order()
        self._future, self._callback, self._error_callback = RemoteFuture(), callback, error_callback

    def _finish(self, result: object, exception: BaseException | None) -> None:
        callback = self._callback if exception is None else self._error_callback
        if callback:
            callback(result if exception is None else exception)
            _interrupt()
        self._future._finish(result, exception)

    def ready(self) -> bool:
        return self._future.done()

    def successful(self) -> bool:
        if not self.ready():
            raise ValueError(f'{self!r} not ready')
        return self._future._exception is None

    def wait(self, timeout: float | None = None) -> None:
        self._future._await_end(timeout)

    def get(self, timeout: float | None = None) -> object:
        if not self._future._await_end(timeout):
            raise TimeoutError
        return _masked(self._future.result)


class _Chunk:
    """Tells its gatherer which of the chunks a result is for."""

    def __init__(self, gatherer: object, place: int) -> None:
        self._gatherer, self._place = gatherer, place

    def _finish(self, results: list | None, exception: BaseException | None) -> None:
        self._gatherer._gather(self._place, results, exception)


class _MapResult(AsyncResult):
    def _expect(self, count: int) -> None:
        self._parts, self._failures = [None] * count, []
        if not count:
            self._future._finish([], None)

    def _gather(self, place: int, results: list | None, exception: BaseException | None) -> None:
        self._parts[place] = results or ()
        self._failures += [] if exception is None else [exception]
        if None not in self._parts:
            parts, self._parts, failures = self._parts, None, self._failures
            # The first to arrive counts, and slots do not say which that was.
            first = 0 if len(failures) < 2 or _sees_job_order() else sys_choose(range(len(failures)))
            self._finish(*(None, failures[first]) if failures else ([item for part in parts for item in part], None))

    def _future_of(self, place: int) -> RemoteFuture:
        return self._future


class _Results:
    """What `imap` gives, and `imap_unordered`."""

    def __init__(self, is_ordered: bool) -> None:
        self._is_ordered, self._arrived, self._current = is_ordered, 0, []

    def _expect(self, count: int) -> None:
        self._parts, self._taken = [AsyncResult() for _ in range(count)], 0

    def _gather(self, place: int, results: list | None, exception: BaseException | None) -> None:
        self._parts[place if self._is_ordered else self._arrived]._finish(results, exception)
        self._arrived += 1

    def _future_of(self, place: int) -> RemoteFuture:
        return self._parts[place]._future

    def __iter__(self) -> _Results:
        return self

    def next(self, timeout: float | None = None) -> object:
        if not self._current:
            if self._taken == len(self._parts):
                raise StopIteration
            part = self._parts[self._taken]
            if not part._future._await_end(timeout):
                raise TimeoutError
            self._taken += 1
            self._current = _masked(part.get)
        return self._current.pop(0)

    __next__ = next


class Pool:
    __lacks__ = 'Process _cache _pool _state'

    def __init__(self, processes: int | None = None, initializer: Callable | None = None, initargs: tuple = (),
                 maxtasksperchild: int | None = None) -> None:
        self._processes, self._is_running = cpu_count() if processes is None else processes, True
        if self._processes < 1:
            raise ValueError('Number of processes must be at least 1')
        self._processes = _size_after_cut(self._processes, f'processes={self._processes}') or self._processes
        self._workers = self._new_workers(initializer and (initializer, *initargs), maxtasksperchild)

    def _new_workers(self, setup: tuple | None, jobs_each: int | None) -> Workers:
        if jobs_each is not None:
            if not isinstance(jobs_each, int) or jobs_each < 1:
                raise ValueError('maxtasksperchild must be a positive int or None')
            require_job_order()
        return Workers(self._processes, 'ForkPoolWorker', True, setup, Exception, jobs_each)

    def _require_running(self) -> None:
        _interrupt()
        if not self._is_running:
            raise ValueError('Pool not running')

    def apply_async(self, func: Callable, args: Iterable = (), kwds: dict = {}, callback: Callable | None = None,
                    error_callback: Callable | None = None) -> AsyncResult:
        self._require_running()
        result = AsyncResult(callback, error_callback)
        self._workers.submit(result._future, result, func, args, kwds)
        return result

    def _spread(self, gatherer: object, function: Callable, rows: list, size: int | None) -> object:
        if size is not None and size < 1:
            _unsupported('a chunksize below 1')
        self._require_running()
        parts = chunks(rows, size or -(-len(rows) // (self._processes * 4)) or 1)
        gatherer._expect(len(parts))
        for place in range(len(parts)):
            self._workers.submit(gatherer._future_of(place), _Chunk(gatherer, place), run_chunk, (function, parts[place]), {})
        return gatherer

    def starmap_async(self, func: Callable, iterable: Iterable, chunksize: int | None = None,
                      callback: Callable | None = None, error_callback: Callable | None = None) -> AsyncResult:
        return self._spread(_MapResult(callback, error_callback), func, all_of(iterable), chunksize)

    def map_async(self, func: Callable, iterable: Iterable, chunksize: int | None = None,
                  callback: Callable | None = None, error_callback: Callable | None = None) -> AsyncResult:
        return self.starmap_async(func, _alone(iterable), chunksize, callback, error_callback)

    def apply(self, func: Callable, args: Iterable = (), kwds: dict = {}) -> object:
        return self.apply_async(func, args, kwds).get()

    def map(self, func: Callable, iterable: Iterable, chunksize: int | None = None) -> list:
        return self.map_async(func, iterable, chunksize).get()

    def starmap(self, func: Callable, iterable: Iterable, chunksize: int | None = None) -> list:
        return self.starmap_async(func, iterable, chunksize).get()

    def imap(self, func: Callable, iterable: Iterable, chunksize: int = 1) -> _Results:
        return self._spread(_Results(True), func, _alone(iterable), chunksize)

    def imap_unordered(self, func: Callable, iterable: Iterable, chunksize: int = 1) -> _Results:
        return self._spread(_Results(False), func, _alone(iterable), chunksize)

    def close(self) -> None:
        _interrupt()
        if self._is_running:
            self._is_running = False
            self._workers.close()

    def terminate(self) -> None:
        self._workers.stop()
        self._is_running = False

    def join(self) -> None:
        if self._is_running:
            raise ValueError('Pool is still running')
        self._workers.join()

    def __enter__(self) -> Pool:
        _masked(self._require_running)
        return self

    def __exit__(self, *error: object) -> None:
        self.terminate()


class ThreadPool(Pool):
    def __init__(self, processes: int | None = None, initializer: Callable | None = None, initargs: tuple = ()) -> None:
        Pool.__init__(self, processes, initializer, initargs)

    def _new_workers(self, setup: tuple | None, jobs_each: None) -> ThreadWorkers:
        return ThreadWorkers(self._processes, setup)


def _alone(iterable: Iterable) -> list:
    return [(item,) for item in all_of(iterable)]
