def is_full():
    return (heap.tail + 1) % SIZE == heap.head
