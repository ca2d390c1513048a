def main():
    heap.sent = sys_choose([b'', b'hi', b'more than one read can take'])
    reader, writer = sys_pipe(sys_choose([4, 64]))
    if sys_fork() == 0:
        os.write(writer, heap.sent)
        sys_exit(0)
    sys_write(read_all(reader, writer).decode())

@at_end
def all_arrives(stdout):
    return stdout == heap.sent.decode()
