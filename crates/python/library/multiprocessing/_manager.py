# A manager's objects are pickles in cells, and each call of a proxy is one step. No process stands for the server.
import _synchronize
from _mailbox import Mailbox
from _pickling import Inherited, dumps, loads
from _process import next_identity
from _process_queues import CountsTasks
from _queue import Empty, Full


class _Proxy(Inherited):
    __unshared__ = _is_managed = True

    def __init__(self, manager: Manager, referent: object) -> None:
        _attributes(self).update(_cell=_new_common_handle(), _is_down=manager._is_down)
        _store(self._cell, dumps(referent))

    def _call(self, name: str, *args: object, **keywords: object) -> object:
        args, keywords = loads(dumps((args, keywords)))
        _interrupt()
        if _count(self._is_down):
            raise BrokenPipeError(32, 'Broken pipe')
        before = _load(self._cell)
        referent = loads(before)
        result = _masked(lambda: getattr(referent, name)(*args, **keywords))
        if dumps(referent)[1] is not before[1]:
            _store(self._cell, dumps(referent))
        return list(result) if name in ('keys', 'values', 'items') else result

    def _getvalue(self) -> object: return self._call('copy')
    def __deepcopy__(self, memo: dict) -> object: return self._getvalue()
    def __repr__(self) -> str: return f'<{type(self).__name__} object>'
    def __str__(self) -> str: return self._call('__repr__')


def _forwarder(name: str) -> Callable:
    return lambda self, *args, **keywords: self._call(name, *args, **keywords)


def _proxy_class(name: str, methods: str, **others: Callable) -> type:
    methods = f'__contains__ __delitem__ __getitem__ __len__ __setitem__ pop {methods}'.split()
    return type(name, (_Proxy,), {method: _forwarder(method) for method in methods} | others)


ListProxy = _proxy_class('ListProxy', '__add__ __mul__ append count extend index insert remove reverse sort',
                         __iadd__=lambda self, items: self.extend(items) or self)
DictProxy = _proxy_class('DictProxy', 'clear copy get items keys popitem setdefault update values',
                         __iter__=lambda self: iter(self.keys()))


class NamespaceProxy(_Proxy):
    def __getattr__(self, name: str) -> object:
        attributes = {} if name.startswith('_') else self._getvalue()
        if name not in attributes:
            raise AttributeError(f"'Namespace' object has no attribute '{name}'")
        return attributes[name]

    def __setattr__(self, name: str, value: object) -> None: self._call('__setitem__', name, value)
    def __delattr__(self, name: str) -> None: self._call('__delitem__', name)

    def __str__(self) -> str:
        parts = [f'{name}={value!r}' for name, value in self._getvalue().items()]
        return f"Namespace({', '.join(sorted(parts))})"


class ValueProxy(_Proxy):
    def get(self) -> object: return self._call('__getitem__', 1)
    def set(self, value: object) -> None: self._call('__setitem__', 1, value)
    def __str__(self) -> str: return f'Value{tuple(self._getvalue())}'

    value = property(get, set)


class _Queue(Mailbox, CountsTasks):
    def __init__(self, maxsize: int = 0) -> None:
        Mailbox.__init__(self)
        self._maxsize, self._is_full, self._tasks = maxsize, _new_common_handle(), _new_common_handle()

    def _keep(self, messages: tuple) -> None:
        Mailbox._keep(self, messages)
        _set_count(self._is_full, 0 < self._maxsize <= len(messages))

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        message = dumps(item)
        if not _timed(timeout if block else None, _wait_while, self._is_full, 1, not block or timeout is not None, 'put'):
            raise Full
        self._add(message)
        if _counts_tasks():
            _up(self._tasks, 1)

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if not self._await_message(block, timeout):
            raise Empty
        return loads(self._pop())

    def qsize(self) -> int:
        _interrupt()
        return len(self._messages())

    def put_nowait(self, item: object) -> None: self.put(item, False)
    def get_nowait(self) -> object: return self.get(False)
    def empty(self) -> bool: return not self.qsize()
    def full(self) -> bool: return 0 < self._maxsize <= self.qsize()


def _maker(cls: type) -> Callable:
    def make(manager: Manager, /, *args: object, **keywords: object) -> object:
        made = cls(*args, **keywords)
        made._is_managed = True
        return made

    return make


class Manager:
    __lacks__ = 'Array Barrier Pool address connect get_server join register start'

    def __init__(self) -> None:
        # CPython's server uses up a process's number.
        next_identity()
        self._is_down = _new_common_handle()

    def list(self, items: Iterable = (), /) -> ListProxy: return ListProxy(self, list(items))
    def dict(self, *args: object, **keywords: object) -> DictProxy: return DictProxy(self, dict(*args, **keywords))
    def Namespace(self, **attributes: object) -> NamespaceProxy: return NamespaceProxy(self, attributes)
    def Value(self, typecode: str, value: object, lock: bool = True) -> ValueProxy: return ValueProxy(self, [typecode, value])

    Lock, RLock, Condition = _maker(_synchronize.Lock), _maker(_synchronize.RLock), _maker(_synchronize.Condition)
    Semaphore, BoundedSemaphore = _maker(_synchronize.Semaphore), _maker(_synchronize.BoundedSemaphore)
    Event, Queue, JoinableQueue = _maker(_synchronize.Event), _maker(_Queue), _maker(_Queue)

    def shutdown(self) -> None:
        _interrupt()
        _set_count(self._is_down, 1)

    def __enter__(self) -> Manager: return self
    def __exit__(self, *error: object) -> None: self.shutdown()
