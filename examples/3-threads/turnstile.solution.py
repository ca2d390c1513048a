def start_reading():
    with turnstile:
        pass
    with door:
        heap.readers += 1
        if heap.readers == 1:
            room.acquire()  # first in

def start_writing():
    with turnstile:
        room.acquire()
