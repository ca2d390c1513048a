# printf fills a buffer in memory, and fork
# copies that too. How many stars appear?
ROUNDS = 2
BUFFERED = True

def printf(text):
    if BUFFERED:
        heap.buffer += text
    else:
        sys_write(text)

def main():
    heap.buffer = ''
    for _ in range(ROUNDS):
        sys_fork()
        printf('*')
    if heap.buffer:  # flushed on exit
        sys_write(heap.buffer)
