import queue
import sys
import time
from threading import Event, Semaphore, Thread


def work():
    go.wait()
    while True:
        job = jobs.get()
        with printer:
            sys.stdout.write(job)
        jobs.task_done()


if __name__ == '__main__':
    jobs, go, printer = queue.Queue(2), Event(), Semaphore()
    for _ in range(2):
        Thread(target=work, daemon=True).start()
    go.set()
    for job in 'abc':
        jobs.put(job)
        time.sleep(0)
    jobs.join()
    try:
        jobs.get(timeout=0.001)
    except queue.Empty:
        print(' empty')
