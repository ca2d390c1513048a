
# Queues.


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


def _wake_next(waiters: list) -> None:
    waiter = _first_asleep(waiters)
    if waiter is not None:
        _wake(waiter)


class Queue(_Primitive):
    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize, self._getters, self._putters = maxsize, [], []
        self._unfinished_tasks, self._finished = 0, Event()
        self._init(maxsize)

    def __class_getitem__(cls, key: object) -> type:
        return cls

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {list(self._queue)!r}>'

    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: object) -> None:
        self._queue.append(item)

    def _get(self) -> object:
        item = self._queue[0]
        del self._queue[0]
        return item

    @property
    def maxsize(self) -> int:
        return self._maxsize

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self._maxsize <= self.qsize()

    async def _wait_while(self, is_blocked: Callable, waiters: list) -> None:
        while is_blocked():
            waiter = self._join(waiters)
            try:
                await _leave_when_woken(waiters, waiter)
            except CancelledError:
                # It was woken and will not act on that, so the next one may.
                if not waiter.cancelled() and not is_blocked():
                    _wake_next(waiters)
                raise

    async def put(self, item: object) -> None:
        await self._wait_while(self.full, self._putters)
        return self.put_nowait(item)

    async def get(self) -> object:
        await self._wait_while(self.empty, self._getters)
        return self.get_nowait()

    def put_nowait(self, item: object) -> None:
        if self.full():
            raise QueueFull
        self._put(item)
        # A count that nothing reads would give an endless producer endless states.
        if _counts_tasks():
            self._unfinished_tasks += 1
            self._finished.clear()
        _wake_next(self._getters)

    def get_nowait(self) -> object:
        if self.empty():
            raise QueueEmpty
        item = self._get()
        _wake_next(self._putters)
        return item

    def task_done(self) -> None:
        if self._unfinished_tasks <= 0:
            raise ValueError('task_done() called too many times')
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._finished.set()

    async def join(self) -> None:
        if self._unfinished_tasks:
            await self._finished.wait()


class LifoQueue(Queue):
    def _get(self) -> object:
        return self._queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: object) -> None:
        _heapq.heappush(self._queue, item)

    def _get(self) -> object:
        return _heapq.heappop(self._queue)

