def wait_for_item():
    while heap.items == 0:
        changed.wait()
