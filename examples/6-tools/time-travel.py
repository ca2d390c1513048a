def covers(amount):
    return heap.balance >= amount

def withdraw(amount):
    if amount > 100:
        sys_write('too large')
    elif covers(amount):
        sys_sched()
        heap.balance -= amount

def main():
    heap.balance = 100
    for amount in (30, 50, 60):
        sys_spawn(withdraw, amount)

@invariant
def never_overdrawn():
    return heap.balance >= 0
