def futex_wait(expected):  # in the kernel
    heap.asleep = True
    while heap.asleep:
        sys_sched()

def waiter():
    while heap.word == 0:
        sys_sched()  # entering the kernel
        futex_wait(0)
    sys_write('done')

def waker():
    heap.word = 1
    sys_sched()
    heap.asleep = False  # futex_wake

def main():
    heap.word, heap.asleep = 0, False
    sys_spawn(waiter)
    sys_spawn(waker)

@reachable
def really_sleeps():
    return heap.asleep

@at_end
def gets_through(stdout):
    return stdout == 'done'
