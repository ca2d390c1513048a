DELAY = 30

def user():
    for _ in range(DELAY):
        sys_sched()
    assert heap.is_ready

def set_up():
    heap.is_ready = True

def main():
    heap.is_ready = False
    sys_spawn(user)
    sys_spawn(set_up)
