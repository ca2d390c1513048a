def add():
    for _ in range(3):
        seen = heap.total
        sys_sched()
        heap.total = seen + 1
        sys_sched()

def main():
    heap.total = 0
    sys_spawn(add)
    sys_spawn(add)

@at_end
def at_least_three():
    return heap.total >= 3
