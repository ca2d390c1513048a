import threading
done, go, ev = threading.Semaphore(0), threading.Semaphore(0), threading.Event()
def first():
    done.release()
def starter():
    threading.get_ident()
    done.release()
    go.acquire()
    threading.Thread(target=ev.wait).start()
threading.get_ident()
w = threading.Thread(target=first)
w.start()
done.acquire()
threading.Thread(target=starter).start()
done.acquire()
go.release()
w.join()
threading.Thread(target=ev.set).start()
