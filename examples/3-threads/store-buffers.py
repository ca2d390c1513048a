# tessera: memory=tso

def left():
    heap.x = 1
    sys_sched()
    heap.a = heap.y

def right():
    heap.y = 1
    sys_sched()
    heap.b = heap.x

def main():
    heap.x = heap.y = 0
    sys_spawn(left)
    sys_spawn(right)
    sys_join()
    sys_write(f'{heap.a}{heap.b}')
