def work():
    for i in range(10):
        sys_sched()
    assert False
def nothing():
    pass
def main():
    sys_spawn(work)
    sys_sched()
    sys_exec(nothing)
