# Each takes the left fork, then the right.
# With ORDERED, the lower number comes first.
N = 3
ORDERED = False

def take(fork):
    while heap.taken[fork]:
        sys_sched()
    heap.taken[fork] = 1

def philosopher(seat):
    forks = [seat, (seat + 1) % N]
    if ORDERED:
        forks.sort()
    take(forks[0])
    sys_sched()
    take(forks[1])
    sys_write(seat)  # eats
    for fork in forks:
        heap.taken[fork] = 0

def main():
    heap.taken = [0] * N
    for seat in range(N):
        sys_spawn(philosopher, seat)
