def main():
    heap.readers, heap.inside = 0, []
    sys_spawn(use, 'R', start_reading, stop_reading)
    for _ in range(2):
        sys_spawn(use, 'W', start_writing, room.release)

@reachable
def readers_share():
    return 'W' in heap.inside

@always_eventually
def writer_gets_in():
    return 'R' in heap.inside
