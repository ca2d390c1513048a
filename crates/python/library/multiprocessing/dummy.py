# Threads under the names of `multiprocessing`. Assigned, since `import *` leaves out what a module has imported.
import multiprocessing.pool as _pool, queue as _queue, threading as _threading

Pool, Queue, JoinableQueue, current_process = _pool.ThreadPool, _queue.Queue, _queue.Queue, _threading.current_thread
Lock, RLock, Condition, Event, Barrier = _threading.Lock, _threading.RLock, _threading.Condition, _threading.Event, _threading.Barrier
Semaphore, BoundedSemaphore = _threading.Semaphore, _threading.BoundedSemaphore
