# The items are Python's. The kernel has a flag for each thing that a thread can wait for, which these methods keep true.
# A program that could tell the difference gets `_locked_queue` instead: see `reach.rs`.
from _queue import Empty, Full, __lacks__, _Base, _may_give_up
from heapq import heappop, heappush


class Queue(_Base):
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.queue = maxsize, []
        self._has_items, self._is_full, self._tasks = _new_handle(), _new_handle(), _new_handle()

    @property
    def unfinished_tasks(self) -> int:
        return _peek(self._tasks)

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.pop(0)

    def qsize(self) -> int:
        _interrupt()
        return len(self.queue)

    def empty(self) -> bool:
        return Queue.qsize(self) == 0

    def full(self) -> bool:
        return 0 < self.maxsize <= Queue.qsize(self)

    def _set_flags(self) -> None:
        _set_count(self._has_items, len(self.queue) > 0)
        if self.maxsize > 0:
            _set_count(self._is_full, len(self.queue) >= self.maxsize)

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        if not _timed(timeout if block else None, _wait_while, self._is_full, 1,
                      self.maxsize > 0 and _may_give_up(block, timeout), 'put'):
            raise Full
        # A count that nothing reads would give an endless producer endless states.
        if _counts_tasks():
            _up(self._tasks, 1)
        self._put(item)
        _publish(item)
        self._set_flags()

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if not _timed(timeout if block else None, _wait_while, self._has_items, 0, _may_give_up(block, timeout), 'get'):
            raise Empty
        item = self._get()
        self._set_flags()
        return item

    def task_done(self) -> None:
        _interrupt()
        if not _take_one(self._tasks):
            raise ValueError('task_done() called too many times')

    def join(self) -> None:
        _wait_for_zero(self._tasks, 'tasks')


class LifoQueue(Queue):
    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: object) -> None:
        _masked(heappush, self.queue, item)

    def _get(self) -> object:
        return _masked(heappop, self.queue)


SimpleQueue = Queue
