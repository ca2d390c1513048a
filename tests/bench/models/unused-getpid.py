# lost-update.py with a function that nothing calls. To mention a kernel call should cost nothing.
def unused():
    return sys_getpid()

def add():
    for done in range(N):
        seen = heap.total
        sys_sched()
        heap.total = seen + 1
        sys_sched()

def main():
    heap.total = 0
    for _ in range(T):
        sys_spawn(add)
