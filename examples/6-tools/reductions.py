T = 3  # threads

def add():
    for done in range(2):
        seen = heap.total
        sys_sched()
        heap.total = seen + 1
        sys_sched()

def main():
    heap.total = 0
    for _ in range(T):
        sys_spawn(add)

@at_end
def above_two():
    return heap.total > 2
