# A woken thread must test its condition
# again. Set RECHECK to True to mend this.
RECHECK = False

def wait(name):
    heap.asleep.append(name)
    while name in heap.asleep:
        sys_sched()

def consumer(name):
    while heap.items == 0:
        wait(name)
        if not RECHECK:
            break  # as if it were an `if`
    heap.items -= 1
    assert heap.items >= 0, 'no item left'

def producer():
    for _ in range(2):
        heap.items += 1
        heap.asleep.clear()  # wake them all
        sys_sched()

def main():
    heap.items = 0
    heap.asleep = []
    sys_spawn(consumer, 'A')
    sys_spawn(consumer, 'B')
    sys_spawn(producer)
