def work():
    for i in range(8):
        sys_sched()
    assert False
def main():
    sys_spawn(work)
    sys_sched()
    sys_exit()
