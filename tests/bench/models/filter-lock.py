# T threads take Peterson's filter lock over and over, counting their turns modulo N. Many cycles.
def contend(me):
    while True:
        for level in range(1, T):
            heap.level[me] = level
            sys_sched()
            heap.victim[level] = me
            for other in range(T):
                if other != me:
                    sys_sched()
                    while heap.level[other] >= level and heap.victim[level] == me:
                        sys_sched()
        heap.inside += 1
        assert heap.inside == 1
        sys_sched()
        heap.turns = (heap.turns + 1) % N
        heap.inside -= 1
        heap.level[me] = 0

def main():
    heap.level = [0] * T
    heap.victim = [0] * T
    heap.inside = heap.turns = 0
    for me in range(T):
        sys_spawn(contend, me)
