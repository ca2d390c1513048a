# lost-update.py with a property: is the total always at least LEAST?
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

@at_end
def high_enough():
    return heap.total >= LEAST
