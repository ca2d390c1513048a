# fork copies the process. Either copy may
# run first, so there are two outputs.

def main():
    pid = sys_fork()
    sys_sched()
    if pid == 0:
        sys_write('child\n')
    else:
        sys_write(f'parent of {pid}\n')
