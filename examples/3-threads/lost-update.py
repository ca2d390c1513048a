N = 1  # rounds per thread

def add():
    for _ in range(N):
        seen = heap.total
        sys_sched()
        heap.total = seen + 1

def main():
    heap.total = 0
    sys_spawn(add)
    sys_spawn(add)

@at_end
def nothing_lost():
    return heap.total == 2 * N
