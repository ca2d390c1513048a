def program():
    sys_write(getattr(heap, 'x', 'B'))

def main():
    heap.x = 'A'
    if sys_fork() == 0:
        sys_write(heap.x)
        sys_exec(program)
        sys_write('C')
    sys_sched()
    sys_write('P')
    sys_exit(0)
    sys_write('D')
