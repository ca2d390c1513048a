import threading, time
made, taken, box = threading.Semaphore(0), threading.Semaphore(0), []
def work():
    threading.get_ident()
    lock = threading.Lock()
    box.append(lock)
    made.release()
    taken.acquire()
    for i in range(12):
        time.sleep(0)
    lock = None
    time.sleep(0)
    with threading.Lock():
        print('worker')
threading.Thread(target=work).start()
made.acquire()
box.pop().acquire()
taken.release()
print('main')
