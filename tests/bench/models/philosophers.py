# T philosophers dine for ever. Each takes the lower-numbered fork first, so none of the many cycles is a deadlock.
def dine(first, second):
    while True:
        while heap.taken[first]:
            sys_sched()
        heap.taken[first] = True
        sys_sched()
        while heap.taken[second]:
            sys_sched()
        heap.taken[second] = True
        sys_sched()
        heap.taken[first] = heap.taken[second] = False
        sys_sched()

def main():
    heap.taken = [False] * T
    for seat in range(T):
        sys_spawn(dine, min(seat, (seat + 1) % T), max(seat, (seat + 1) % T))
