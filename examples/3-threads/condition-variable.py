import threading

changed = threading.Condition()

def wait_for_item():
    if heap.items == 0:
        changed.wait()

def consumer():
    with changed:
        wait_for_item()
        heap.items -= 1
        assert heap.items >= 0, 'no item left'

def producer():
    for _ in range(2):
        with changed:
            heap.items += 1
            changed.notify_all()

def main():
    heap.items = 0
    sys_spawn(consumer)
    sys_spawn(consumer)
    sys_spawn(producer)

@at_end
def all_consumed():
    return heap.items == 0
