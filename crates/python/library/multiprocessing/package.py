# Processes start by fork, as they do on Linux. Names are assigned, since `import *` leaves out those that are imported.
import _connection, _manager, _process, _process_queues as _queues, _shared_memory as _memory, _synchronize as _locks
import multiprocessing.pool as _pool, os as _os

Process, current_process, parent_process = _process.Process, _process.current_process, _process.parent_process
active_children, cpu_count, Manager, Pipe = _process.active_children, _os.cpu_count, _manager.Manager, _connection.Pipe
Queue, JoinableQueue, SimpleQueue = _queues.Queue, _queues.JoinableQueue, _queues.SimpleQueue
Value, Array, RawValue, RawArray = _memory.Value, _memory.Array, _memory.RawValue, _memory.RawArray
Lock, RLock, Condition, Event, Barrier = _locks.Lock, _locks.RLock, _locks.Condition, _locks.Event, _locks.Barrier
Semaphore, BoundedSemaphore = _locks.Semaphore, _locks.BoundedSemaphore
Pool, ProcessError, TimeoutError = _pool.Pool, _pool.ProcessError, _pool.TimeoutError

_exit_handlers.append(_process.leave)


def freeze_support() -> None:
    """It matters only in a frozen program for Windows."""


def get_start_method(allow_none: bool = False) -> str:
    return 'fork'


def set_start_method(method: str | None, force: bool = False) -> None:
    if method not in (None, 'fork'):
        _unsupported(f'starting processes by {method!r}')


def get_context(method: str | None = None) -> object:
    import multiprocessing
    set_start_method(method)
    return multiprocessing


def get_logger() -> object:
    # See `RARE_NEEDS`.
    logger = _global('logging', 'getLogger')('multiprocessing')
    logger.propagate = False
    return logger


def log_to_stderr(level: int | None = None) -> object:
    logger, handler = get_logger(), _global('logging', 'StreamHandler')()
    handler.setFormatter(_global('logging', 'Formatter')('[%(levelname)s/%(processName)s] %(message)s'))
    logger.addHandler(handler)
    if level:
        logger.setLevel(level)
    return logger


__lacks__ = '''
    AuthenticationError BufferTooShort SUBDEBUG SUBWARNING allow_connection_pickling connection context dummy forkserver
    get_all_start_methods heap managers popen_fork popen_forkserver popen_spawn_posix
    popen_spawn_win32 process queues reducer reduction resource_sharer resource_tracker set_executable
    set_forkserver_preload shared_memory sharedctypes spawn synchronize sys util
'''
