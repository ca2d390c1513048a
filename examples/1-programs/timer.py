def on_timer():
    heap.minute, heap.second = 1, 0

def load(name):
    if heap.minute == 0:  # fires once
        event = sys_choose(['go', 'tick'])
        if event == 'tick':
            on_timer()
    return getattr(heap, name)

def main():
    heap.minute, heap.second = 0, 59
    minute = load('minute')
    second = load('second')
    sys_write(f'{minute}:{second:02}')

@at_end
def shows_a_true_time(stdout):
    return stdout in ('0:59', '1:00')
