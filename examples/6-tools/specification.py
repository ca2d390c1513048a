SIZE = 3

def is_full():
    return heap.tail + 1 == heap.head

def put(item):
    heap.ring[heap.tail] = item
    heap.tail = (heap.tail + 1) % SIZE

def get():
    item = heap.ring[heap.head]
    heap.head = (heap.head + 1) % SIZE
    return item

def main():
    heap.ring = [None] * SIZE
    heap.head = heap.tail = 0
    spec = []  # a queue of SIZE - 1 items
    for item in range(6):
        full = len(spec) == SIZE - 1
        assert is_full() == full
        call = sys_choose(['put', 'get'])
        if call == 'put' and not full:
            put(item)
            spec.append(item)
        elif call == 'get' and spec:
            assert get() == spec.pop(0)
    sys_write('they agree')

@at_end
def gets_through(stdout):
    return stdout == 'they agree'
