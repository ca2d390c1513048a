def waiter():
    futex_wait(7)
    assert heap.judge_woken
    heap.word = 0
    futex_wait(7)
    sys_write('done')

def waker():
    while not heap.asleep:
        sys_sched()
    heap.judge_woken = True
    heap.asleep = False

def main():
    heap.word, heap.asleep, heap.judge_woken = 7, False, False
    sys_spawn(waiter)
    sys_spawn(waker)
