def lock():
    ticket = heap.next
    heap.next = (ticket + 1) % 2
    while heap.serving != ticket:
        sys_sched()

def unlock():
    heap.serving = (heap.serving + 1) % 2
