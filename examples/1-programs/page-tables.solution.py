def allocate_frame():
    return heap.free.pop()
