def add():
    lock()
    heap.judge_inside += 1
    assert heap.judge_inside == 1
    heap.judge_inside -= 1
    heap.total += 1
    heap.locked = False

def main():
    heap.locked = False
    heap.total = heap.judge_inside = 0
    for _ in range(3):
        sys_spawn(add)

@at_end
def nothing_lost():
    return heap.total == 3
