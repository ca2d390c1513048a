def worker(name):
    while name == heap.judge_stays or sys_choose([True, False]):
        lock()
        heap.inside += name
        sys_sched()
        heap.inside = ''
        unlock()
        sys_sched()

def main():
    heap.locked = False
    heap.next = heap.serving = 0
    heap.inside = ''
    heap.judge_stays = sys_choose('AB')
    sys_spawn(worker, 'A')
    sys_spawn(worker, 'B')

@always_eventually
def b_gets_in():
    return heap.inside == heap.judge_stays
