import sys
import threading

turn, changed = 0, threading.Condition()
finished = threading.Barrier(3, lambda: sys.stdout.write('|'))


def speak(me):
    global turn
    with changed:
        changed.wait_for(lambda: turn == me)
        sys.stdout.write(f'{me}{threading.current_thread().name}')
        turn += 1
        changed.notify_all()
    finished.wait()
    sys.stdout.write(str(me))


threads = [threading.Thread(target=speak, args=(1,)), threading.Thread(target=speak, kwargs={'me': 0}, name='x')]
for thread in threads:
    thread.start()
finished.wait()
