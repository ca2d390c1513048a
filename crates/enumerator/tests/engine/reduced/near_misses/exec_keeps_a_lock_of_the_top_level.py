import threading
l = threading.RLock()
l.acquire()
def idle():
    sys_sched()
def after():
    l.release()
    print('ok')
def main():
    sys_spawn(idle)
    sys_sched()
    sys_exec(after)
