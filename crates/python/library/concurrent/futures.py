# Assigned, since `import *` leaves out what a module has imported.
import _futures, _process_pool, _thread_pool, concurrent.futures.process as _process

ThreadPoolExecutor, ProcessPoolExecutor = _thread_pool.ThreadPoolExecutor, _process_pool.ProcessPoolExecutor
Executor, Future, wait, as_completed = _futures.Executor, _futures.Future, _futures.wait, _futures.as_completed
ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION = _futures.ALL_COMPLETED, _futures.FIRST_COMPLETED, _futures.FIRST_EXCEPTION
BrokenExecutor, CancelledError, InvalidStateError = _futures.BrokenExecutor, _futures.CancelledError, _futures.InvalidStateError
TimeoutError = TimeoutError
__lacks__ = '__author__ __dir__ __getattr__ thread'
