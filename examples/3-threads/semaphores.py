from threading import Semaphore

SLOTS = 1
empty = Semaphore(SLOTS)
full = Semaphore(0)

def repeat(take, text, give):
    for _ in range(3):
        take.acquire()
        sys_write(text)
        give.release()

def main():
    sys_spawn(repeat, empty, '(', full)
    sys_spawn(repeat, full, ')', empty)
