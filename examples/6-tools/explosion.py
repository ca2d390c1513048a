T = 2  # threads

def add():
    seen = heap.total
    sys_sched()
    heap.total = seen + 1

def main():
    heap.total = 0
    for _ in range(T):
        sys_spawn(add)
    sys_join()
    sys_write(heap.total)
