POLITE = True

def worker(me, other):
    while True:
        heap.wants[me] = True
        sys_sched()
        heap.turn = other if POLITE else me
        sys_sched()
        while heap.wants[other]:
            sys_sched()
            if heap.turn == me:
                break
            sys_sched()
        heap.inside.append(me)
        sys_sched()
        heap.inside.remove(me)
        heap.wants[me] = False
        sys_sched()

def main():
    heap.wants = [False, False]
    heap.turn = 0
    heap.inside = []
    sys_spawn(worker, 0, 1)
    sys_spawn(worker, 1, 0)

@invariant
def one_at_a_time():
    return len(heap.inside) <= 1

@always_eventually
def first_gets_in():
    return 0 in heap.inside

@always_eventually
def second_gets_in():
    return 1 in heap.inside
