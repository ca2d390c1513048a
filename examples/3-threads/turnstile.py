# tessera: fairness=strong
from threading import Lock

room, door = Lock(), Lock()
turnstile = Lock()  # not used yet

def start_reading():
    with door:
        heap.readers += 1
        if heap.readers == 1:
            room.acquire()  # first in

def start_writing():
    room.acquire()

def stop_reading():
    with door:
        heap.readers -= 1
        if heap.readers == 0:
            room.release()  # last out

def use(mark, start, stop):
    while True:
        start()
        heap.inside.append(mark)
        sys_sched()
        heap.inside.remove(mark)
        stop()

def main():
    heap.readers, heap.inside = 0, []
    for _ in range(2):
        sys_spawn(use, 'R',
            start_reading, stop_reading)
    sys_spawn(use, 'W',
        start_writing, room.release)

@invariant
def writer_is_alone():
    inside = heap.inside
    return 'W' not in inside or inside == ['W']

@reachable
def readers_share():
    return heap.inside == ['R', 'R']

@always_eventually
def writer_gets_in():
    return 'W' in heap.inside
