def collect(children):
    pid, status = sys_wait()
    return status

def main():
    heap.jobs = [sys_choose([1, 2]), 4]
    for job in heap.jobs:
        if sys_fork() == 0:
            sys_exit(job)
    heap.total = collect(len(heap.jobs))

@at_end
def all_are_counted():
    return heap.total == sum(heap.jobs)
