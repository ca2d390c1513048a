N = 3

def forks_in_order(left, right):
    return left, right

def take(fork):
    while heap.taken[fork]:
        sys_sched()
    heap.taken[fork] = 1

def philosopher(seat):
    mine = seat, (seat + 1) % N
    first, second = forks_in_order(*mine)
    assert {first, second} == set(mine)
    take(first)
    sys_sched()
    take(second)
    sys_write(seat)  # eats
    heap.taken[first] = heap.taken[second] = 0

def main():
    heap.taken = [0] * N
    for seat in range(N):
        sys_spawn(philosopher, seat)

@at_end
def all_have_eaten(stdout):
    return len(stdout) >= N
