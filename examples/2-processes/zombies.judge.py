def main():
    heap.jobs = [1, 2, 4]
    for job in heap.jobs:
        if sys_fork() == 0:
            sys_exit(job * 3 + 1)
    heap.total = collect(len(heap.jobs))

@at_end
def all_are_counted():
    return heap.total == 24
