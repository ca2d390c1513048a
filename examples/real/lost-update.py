# tessera: preempt racy=total
# A model of lost-update.c. Without preemption it is wrong.

def add():
    for round in range(2):
        heap.total += 1

def main():
    heap.total = 0
    sys_spawn(add)
    sys_spawn(add)
    sys_join()
    print(heap.total)
