# `queue` with CPython's mutex, conditions and hooks, for a program that reaches into its queues.
# Each method has one switch point, where it takes the mutex, besides those in the user's hooks.
import collections
from _queue import Empty, Full, __lacks__, _Base, _may_give_up
from heapq import heappop, heappush
from threading import Condition, Lock


class deque(collections.deque):
    """Models may also treat `Queue.queue` as a list."""

    def pop(self, index: int = -1, /) -> object:
        if index == -1:
            return super().pop()
        item = self[index]
        del self[index]
        return item

    def __getitem__(self, index: int | slice) -> object:
        return list(self)[index] if isinstance(index, slice) else super().__getitem__(index)


class _Holding:
    def __init__(self, lock: Lock) -> None:
        self.lock = lock

    def __enter__(self) -> None:
        self.lock.acquire()

    def __exit__(self, *error: object) -> None:
        _masked(self.lock.release)


class Queue(_Base):
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self._init(maxsize)
        self.mutex, self.unfinished_tasks = Lock(), 0
        self.not_empty, self.not_full, self.all_tasks_done = [Condition(self.mutex) for _ in range(3)]

    def _init(self, maxsize: int) -> None:
        self.queue = _masked(deque)

    def _qsize(self) -> int:
        return _masked(len, self.queue)

    def _put(self, item: object) -> None:
        _masked(self.queue.append, item)

    def _get(self) -> object:
        return _masked(self.queue.popleft)

    def qsize(self) -> int:
        with _Holding(self.mutex):
            return self._qsize()

    def empty(self) -> bool:
        return not Queue.qsize(self)

    def full(self) -> bool:
        with _Holding(self.mutex):
            return 0 < self.maxsize <= self._qsize()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        if not _timed(timeout if block else None, self._try_to_put, item, block, timeout):
            raise Full

    def _try_to_put(self, item: object, block: bool, timeout: float | None) -> bool:
        with _Holding(self.not_full):
            if self.maxsize > 0:
                gives_up = _may_give_up(block, timeout)
                while self._qsize() >= self.maxsize:
                    if gives_up:
                        return False
                    _masked(self.not_full.wait)
            self._put(item)
            _publish(item)
            # A count that nothing reads would give an endless producer endless states.
            if _counts_tasks():
                self.unfinished_tasks += 1
            _masked(self.not_empty.notify)
        return True

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        items = _timed(timeout if block else None, self._try_to_get, block, timeout)
        if not items:
            raise Empty
        return items[0]

    def _try_to_get(self, block: bool, timeout: float | None) -> tuple:
        with _Holding(self.not_empty):
            gives_up = _may_give_up(block, timeout)
            while not self._qsize():
                if gives_up:
                    return ()
                _masked(self.not_empty.wait)
            item = self._get()
            _masked(self.not_full.notify)
            return (item,)

    def task_done(self) -> None:
        with _Holding(self.all_tasks_done):
            if self.unfinished_tasks < 1:
                raise ValueError('task_done() called too many times')
            self.unfinished_tasks -= 1
            if self.unfinished_tasks == 0:
                _masked(self.all_tasks_done.notify_all)

    def join(self) -> None:
        with _Holding(self.all_tasks_done):
            while self.unfinished_tasks:
                _masked(self.all_tasks_done.wait)


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> object:
        return _masked(self.queue.pop)


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: object) -> None:
        _masked(heappush, self.queue, item)

    def _get(self) -> object:
        return _masked(heappop, self.queue)


SimpleQueue = Queue
