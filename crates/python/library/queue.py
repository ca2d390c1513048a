# The items are Python's. The kernel has a flag for each thing that a thread can wait for, which these methods keep true.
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
    _mask(True)
    try:
        return function(*args)
    finally:
        _mask(False)


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.queue = maxsize, []
        self._has_items, self._is_full, self._tasks = _new_handle(), _new_handle(), _new_handle()

    def __deepcopy__(self, memo: dict) -> None:
        raise TypeError("cannot pickle '_thread.lock' object")

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {self.queue!r}>'

    @property
    def unfinished_tasks(self) -> int:
        return _peek(self._tasks)

    @unfinished_tasks.setter
    def unfinished_tasks(self, count: int) -> None:
        _poke(self._tasks, count)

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

    def _note_room(self) -> bool:
        is_full = 0 < self.maxsize <= len(self.queue)
        _set_count(self._is_full, is_full)
        return is_full

    def _note_items(self) -> bool:
        has_items = len(self.queue) > 0
        _set_count(self._has_items, has_items)
        return has_items

    # Programs also change `queue` directly, so a flag may need setting before a wait, and checking after it.

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        gives_up = _may_give_up(block, timeout)
        if _reaches_into_queues():
            self._note_room()
        while not _wait_while(self._is_full, 1, gives_up, 'put') or self._note_room():
            if gives_up:
                raise Full
        # A count that nothing reads would give an endless producer endless states.
        if _counts_tasks():
            _up(self._tasks, 1)
        self._put(item)
        _publish(item)
        self._note_items()
        if self.maxsize > 0:
            self._note_room()

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        gives_up = _may_give_up(block, timeout)
        if _reaches_into_queues():
            self._note_items()
        while not (_wait_while(self._has_items, 0, gives_up, 'get') and self._note_items()):
            if gives_up:
                raise Empty
        item = self._get()
        self._note_items()
        if self.maxsize > 0:
            self._note_room()
        return item

    def put_nowait(self, item: object) -> None:
        self.put(item, False)

    def get_nowait(self) -> object:
        return self.get(False)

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
