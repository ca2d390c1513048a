import threading


def attempt(action):
    try:
        print(action())
    except (RuntimeError, ValueError) as error:
        print(type(error).__name__, error)


lock, idle = threading.Lock(), threading.Thread()
for action in [
    lock.release, lock.acquire, lock.locked, lambda: lock.acquire(False), lambda: lock.acquire(False, 1),
    threading.RLock().release, threading.Condition().wait, threading.Condition().notify,
    lambda: threading.Semaphore(-1), threading.BoundedSemaphore().release, lambda: threading.Event().wait(0),
    lambda: threading.Barrier(2).wait(0.001), threading.current_thread().join,
    idle.join, idle.start, idle.start, idle.join, idle.is_alive, threading.active_count,
]:
    attempt(action)
