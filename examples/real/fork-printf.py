# A model of fork-printf.c. With BUFFERED = False it is the model that most people expect, and is wrong.
BUFFERED = True

def printf(text):
    if BUFFERED:
        heap.buffer += text
    else:
        sys_write(text)

def main():
    heap.buffer = ''
    printf('start ')
    printf('parent\n' if sys_fork() else 'child\n')
    sys_sched()
    sys_write(heap.buffer)
