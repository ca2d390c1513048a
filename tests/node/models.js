// Small models for the tests of the command line, the API and the published forms.
export const GREETING = `def greet(word):
    sys_write(word)

def main():
    sys_spawn(greet, '你')
    sys_spawn(greet, '好')
`;

export const LOST_UPDATE = `N = 2

def add():
    seen = heap.total
    sys_sched()
    heap.total = seen + 1

def main():
    heap.total = 0
    for _ in range(N):
        sys_spawn(add)

@at_end
def counted():
    return heap.total == N
`;

export const FAILING = `def main():
    x = sys_choose([1, 0])
    assert x, 'x is zero'
`;

export const ENDLESS = `def main():
    heap.count = 0
    while True:
        heap.count += 1
        sys_sched()
`;

export const DIGITS = `def main():
    for _ in range(N):
        sys_write(sys_choose(range(10)))
`;

export const STARVING = `def idle():
    while True:
        if sys_choose([0, 1]):
            heap.served = True
            sys_sched()
        heap.served = False

def main():
    heap.served = False
    sys_spawn(idle)

@always_eventually
def served():
    return heap.served
`;

/** Renames a file that it has not synced. */
export const SAVING = `# tessera: crashes=1
import os
def main():
    with open('new', 'w') as file:
        file.write('text')
    os.rename('new', 'saved')
def recover():
    assert not os.path.exists('saved') or open('saved').read() == 'text'
`;

export const MILLION = `import threading
total, lock = 0, threading.Lock()
def add():
    global total
    for _ in range(500_000):
        with lock:
            total += 1
threads = [threading.Thread(target=add) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
print(total)
`;
