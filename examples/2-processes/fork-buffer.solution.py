def fork():
    flush()
    return sys_fork()
