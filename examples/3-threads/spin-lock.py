def lock():
    while heap.locked:
        sys_sched()
    heap.locked = True  # in the same step

def unlock():
    heap.locked = False

def worker(name):
    while True:
        lock()
        heap.inside += name
        sys_sched()
        heap.inside = ''
        unlock()
        sys_sched()

def main():
    heap.locked = False
    heap.next = heap.serving = 0
    heap.inside = ''
    sys_spawn(worker, 'A')
    sys_spawn(worker, 'B')

@invariant
def one_at_a_time():
    return len(heap.inside) <= 1

@always_eventually
def b_gets_in():
    return heap.inside == 'B'
