import os

def read_all(reader, writer):
    data = b''
    while piece := os.read(reader, 9):
        data += piece
    return data

def main():
    reader, writer = sys_pipe(2)
    if sys_fork() == 0:
        os.write(writer, b'hello')
        sys_exit(0)
    data = read_all(reader, writer)
    sys_write(data.decode())

@at_end
def all_arrives(stdout):
    return stdout == 'hello'
