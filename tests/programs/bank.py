import threading

class Account:
    def __init__(self, balance):
        self.balance = balance
        self.lock = threading.Lock()

def transfer(a, b, amount):
    with a.lock:
        with b.lock:
            a.balance -= amount
            b.balance += amount

x, y = Account(100), Account(50)
t2 = threading.Thread(target=transfer, args=(x, y, 10))
t1 = threading.Thread(target=transfer, args=(y, x, 20))
t2.start()
t1.start()
t1.join()
t2.join()
