# tessera: preempt racy=locked

def lock():
    while heap.locked:
        pass
    heap.locked = True

def exchange(new):  # one instruction
    with atomic():
        old = heap.locked
        heap.locked = new
    return old

def add():
    lock()
    heap.total += 1
    heap.locked = False

def main():
    heap.locked = False
    heap.total = 0
    sys_spawn(add)
    sys_spawn(add)

@at_end
def nothing_lost():
    return heap.total == 2
