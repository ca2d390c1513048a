import threading

N = 2

class Barrier:
    def __init__(self, n):
        self.n = n
        self.count = 0
        self.mutex = threading.Lock()
        self.turnstile = threading.Semaphore(0)

    def wait(self):
        with self.mutex:
            self.count += 1
            if self.count == self.n:
                self.count = 0
                self.turnstile.release(self.n)
        self.turnstile.acquire()

barrier = Barrier(N)
rounds = [0] * N

def worker(me):
    for r in range(2):
        rounds[me] += 1
        barrier.wait()
        assert min(rounds) > r

workers = [threading.Thread(target=worker, args=(i,), name=f'worker{i}') for i in range(N)]
for w in workers:
    w.start()
for w in workers:
    w.join()
