def fork():
    return sys_fork()

def printf(text):
    heap.buffer += text

def flush():
    if heap.buffer:
        sys_write(heap.buffer)
    heap.buffer = ''

def main():
    heap.buffer = ''
    for _ in range(2):
        fork()
        printf('*')
    flush()  # as exit does

@at_end
def a_star_for_each_printf(stdout):
    return stdout == '*' * 6
