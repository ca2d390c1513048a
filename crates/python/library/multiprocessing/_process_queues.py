# As in CPython, `put` leaves an item in a buffer of its process, and a thread feeds it from there into a pipe.
from _mailbox import Mailbox
from _pickling import dumps, loads
from _process import family
from _queue import Empty, Full

_PIPE_BYTES = 65536
_MOST_ITEMS = 2**31 - 1
_BURST = 16


class _Pipe(Mailbox):
    def __init__(self) -> None:
        Mailbox.__init__(self)
        self._is_overfull, self._blocked_writer = _new_common_handle(), _new_common_handle()

    def _keep(self, messages: tuple) -> None:
        Mailbox._keep(self, messages)
        size = 0
        for message in messages:
            size += message[0]
        if (size > _PIPE_BYTES) != _count(self._is_overfull):
            _set_count(self._is_overfull, size > _PIPE_BYTES)
            _wake_all(self._blocked_writer, 1)

    def _send(self, message: tuple) -> None:
        """A message that does not fit can be read at once, but holds up its writer and all others until it does fit."""
        _masked(_wait_while, self._is_overfull, 1, False, 'put')
        self._add(message)
        if _count(self._is_overfull):
            _enqueue(self._blocked_writer)
            _sleep(self._blocked_writer, False, 'put')

    def empty(self) -> bool:
        _interrupt()
        return not _count(self._has_messages)


class SimpleQueue(_Pipe):
    __lacks__ = 'close'

    def put(self, obj: object) -> None:
        message = dumps(obj)
        _interrupt()
        self._send(message)

    def get(self) -> object:
        return loads(self._receive())


class Queue(_Pipe):
    def __init__(self, maxsize: int = 0) -> None:
        _Pipe.__init__(self)
        self._maxsize, self._room = maxsize if maxsize > 0 else _MOST_ITEMS, _new_common_handle()
        _set_count(self._room, self._maxsize)
        # The rest belongs to this family's process, so a child has yet to make its own.
        self._feeding = self._closed_in = self._abandoned_in = None
        self._buffer = self._unsent = None

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def _require_open(self) -> None:
        if self._closed_in is family():
            raise ValueError(f'Queue {self!r} is closed')

    def put(self, obj: object, block: bool = True, timeout: float | None = None) -> None:
        self._require_open()
        try:
            message = dumps(obj)
        except Exception as error:
            # In CPython it is the feeder that fails, so the caller cannot catch this.
            _fail(error)
        gives_up = not block or timeout is not None
        if self._maxsize == _MOST_ITEMS:
            if self._is_put_seen():
                _interrupt()
        elif not _timed(timeout if block else None, _wait_while, self._room, 0, gives_up, 'put'):
            raise Full
        _take_one(self._room)
        if self._feeding is not family():
            self._feeding, self._buffer, self._unsent = family(), [], _new_handle()
            family().flushes.append(self._flush)
            _start(True, True, self._feed)
        self._buffer.append((obj, message))
        _publish(obj)
        _up(self._unsent, 1)

    def _is_put_seen(self) -> bool:
        """Otherwise the feeder's switch point will do, except that an endless producer must not run away."""
        return _is_preemptive() or _sees_queue_sizes() or (self._feeding is family() and len(self._buffer) >= _BURST)

    def _feed(self) -> None:
        while _wait_while(self._unsent, 0, False, 'get'):
            self._send(self._next_message())
            _take_one(self._unsent)

    def _next_message(self) -> tuple:
        item, early = self._buffer.pop(0)
        late = dumps(item)
        # The feeder may come to an item before or after its owner changes it.
        return early if early[1] is late[1] or sys_choose(['as it was put', 'as it is now']) == 'as it was put' else late

    def _flush(self) -> None:
        if self._feeding is family() and self._abandoned_in is not family():
            _wait_for_zero(self._unsent, 'put')

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        self._require_open()
        if not self._await_message(block, timeout):
            raise Empty
        _up(self._room, 1)
        return loads(self._pop())

    def put_nowait(self, obj: object) -> None:
        return self.put(obj, False)

    def get_nowait(self) -> object:
        return self.get(False)

    def qsize(self) -> int:
        _interrupt()
        return self._maxsize - _count(self._room)

    def full(self) -> bool:
        return Queue.qsize(self) == self._maxsize

    def close(self) -> None:
        self._closed_in = family()

    def join_thread(self) -> None:
        assert self._closed_in is family(), f'Queue {self!r} not closed'
        self._flush()

    def cancel_join_thread(self) -> None:
        self._abandoned_in = family()


class CountsTasks:
    def task_done(self) -> None:
        _interrupt()
        if not _take_one(self._tasks):
            raise ValueError('task_done() called too many times')

    def join(self) -> None:
        _wait_for_zero(self._tasks, 'tasks')


class JoinableQueue(Queue, CountsTasks):
    def __init__(self, maxsize: int = 0) -> None:
        Queue.__init__(self, maxsize)
        self._tasks = _new_common_handle()

    def put(self, obj: object, block: bool = True, timeout: float | None = None) -> None:
        Queue.put(self, obj, block, timeout)
        _up(self._tasks, 1)

    def _is_put_seen(self) -> bool:
        return True
