import _kernel
from _kernel import _interrupt, _wait
from heapq import heappop, heappush


class Empty(Exception):
    pass


class Full(Exception):
    pass


def _may_give_up(block: bool, timeout: float | None) -> bool:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    return not block or timeout is not None


def _masked(function: Callable, *args: object) -> object:
    _mask(1)
    try:
        return function(*args)
    finally:
        _mask(-1)


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.queue, self.unfinished_tasks = maxsize, [], 0

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {self.queue!r}>'

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.pop(0)

    def qsize(self) -> int:
        _interrupt()
        return len(self.queue)

    def empty(self) -> bool:
        return self.qsize() == 0

    def full(self) -> bool:
        return 0 < self.maxsize <= self.qsize()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        if not _wait(lambda: ('put', self, ()) if 0 < self.maxsize <= len(self.queue) else None, _may_give_up(block, timeout)):
            raise Full
        # A count that nothing reads would give an endless producer endless states.
        self.unfinished_tasks += _kernel._counts_tasks
        self._put(item)
        _publish(item)

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if not _wait(lambda: None if self.queue else ('get', self, ()), _may_give_up(block, timeout)):
            raise Empty
        return self._get()

    def put_nowait(self, item: object) -> None:
        self.put(item, False)

    def get_nowait(self) -> object:
        return self.get(False)

    def task_done(self) -> None:
        _interrupt()
        if not self.unfinished_tasks:
            raise ValueError('task_done() called too many times')
        self.unfinished_tasks -= 1

    def join(self) -> None:
        _wait(lambda: ('tasks', self, ()) if self.unfinished_tasks else None)


class LifoQueue(Queue):
    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: object) -> None:
        _masked(heappush, self.queue, item)

    def _get(self) -> object:
        return _masked(heappop, self.queue)


SimpleQueue = Queue
