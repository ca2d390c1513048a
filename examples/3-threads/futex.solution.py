def futex_wait(expected):  # in the kernel
    heap.asleep = heap.word == expected
    while heap.asleep:
        sys_sched()
