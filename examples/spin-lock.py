# A test-and-set lock is safe, but the same
# thread can win it every time.

def test_and_set():
    was, heap.locked = heap.locked, True
    return was

def worker(name):
    while True:
        while test_and_set():
            sys_sched()
        heap.inside += name
        sys_sched()
        heap.inside = ''
        heap.locked = False
        sys_sched()

def main():
    heap.locked = False
    heap.inside = ''
    sys_spawn(worker, 'A')
    sys_spawn(worker, 'B')

@invariant
def one_at_a_time():
    return len(heap.inside) <= 1

@always_eventually
def b_gets_in():
    return heap.inside == 'B'
