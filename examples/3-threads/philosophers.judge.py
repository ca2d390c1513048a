N = 4

def take(fork):
    while heap.taken[fork]:
        sys_sched()
    assert fork not in heap.judge_held
    heap.judge_held.add(fork)
    heap.taken[fork] = 1

def philosopher(seat):
    mine = seat, (seat + 1) % N
    first, second = forks_in_order(*mine)
    assert {first, second} == set(mine)
    take(first)
    sys_sched()
    take(second)
    heap.judge_meals += 1
    heap.judge_held -= set(mine)
    heap.taken[first] = heap.taken[second] = 0

def main():
    heap.taken, heap.judge_held, heap.judge_meals = [0] * N, set(), 0
    for seat in range(N):
        sys_spawn(philosopher, seat)

@at_end
def all_have_eaten():
    return heap.judge_meals == 4
