def collect(children):
    total = 0
    for _ in range(children):
        pid, status = sys_wait()
        total += status
    return total
