from _futures import Executor, Future, check_open, check_options
from os import cpu_count
from threading import Thread

_unnamed = [0]


class ThreadPoolExecutor(Executor):
    __lacks__ = '_broken _idle_semaphore _initargs _initializer _shutdown _shutdown_lock _work_queue'

    def __init__(self, max_workers: int | None = None, thread_name_prefix: str = '', initializer: Callable | None = None,
                 initargs: tuple = ()) -> None:
        self._max_workers = cpu_count() + 4 if max_workers is None else max_workers
        check_options(self._max_workers, initializer)
        self._max_workers = _size_after_cut(self._max_workers, f'max_workers={self._max_workers}') or self._max_workers
        self._thread_name_prefix = thread_name_prefix or f'ThreadPoolExecutor-{_unnamed[0]}'
        _unnamed[0] += not thread_name_prefix
        self._setup, self._threads, self._jobs = initializer and (initializer, *initargs), (), []
        self._has_news, self._is_shut_down = _new_handle(), False
        # A worker can always be slow to say that it is idle. Sparing a thread shows only where threads are counted.
        self._idle_workers = 0 if initializer or _is_start_seen(None) else None

    def submit(self, fn: Callable, /, *args: object, **kwargs: object) -> Future:
        _interrupt()
        check_open(self._is_shut_down)
        future = Future()
        self._jobs.append((future, fn, args, kwargs or None))
        _publish(future)
        _set_count(self._has_news, 1)
        if self._idle_workers:
            self._idle_workers -= 1
        elif len(self._threads) < self._max_workers:
            self._add_worker()
        return future

    def _add_worker(self) -> None:
        if not self._threads:
            _exit_handlers.insert(0, self._finish)
        worker = Thread(target=self._work, name=f'{self._thread_name_prefix}_{len(self._threads)}')
        self._threads += (worker,)
        _masked(worker.start)

    def _work(self) -> None:
        if self._setup:
            self._setup[0](*self._setup[1:])
        while self._await_job():
            self._run_next()
            if self._idle_workers is not None:
                _interrupt()
                self._idle_workers += 1

    def _await_job(self) -> bool:
        _set_daemon(True)
        _wait_while(self._has_news, 0, False, 'get')
        _set_daemon(False)
        return len(self._jobs) > 0

    def _run_next(self) -> None:
        future, function, args, kwargs = self._jobs.pop(0)
        _set_count(self._has_news, bool(self._jobs) or self._is_shut_down)
        if future._begin():
            try:
                result = function(*args, **kwargs or {})
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        _interrupt()
        self._is_shut_down = True
        _set_count(self._has_news, 1)
        while cancel_futures and self._jobs:
            self._jobs.pop(0)[0].cancel()
        if wait:
            for worker in self._threads:
                worker.join()
            if self._finish in _exit_handlers:
                _exit_handlers.remove(self._finish)

    def _finish(self) -> None:
        ThreadPoolExecutor.shutdown(self)
