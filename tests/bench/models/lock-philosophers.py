# N philosophers as an ordinary script. With ORDERED, each takes the lower fork first.
import threading

forks = [threading.Lock() for _ in range(N)]
meals = [0] * N

def dine(seat):
    first, second = seat, (seat + 1) % N
    if ORDERED and second < first:
        first, second = second, first
    with forks[first]:
        with forks[second]:
            meals[seat] += 1

diners = [threading.Thread(target=dine, args=(seat,)) for seat in range(N)]
for diner in diners:
    diner.start()
for diner in diners:
    diner.join()
print(sum(meals))
