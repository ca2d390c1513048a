PROGRAM = [
    ('load', 0),
    ('add', 1),
    ('jump', 2),
]

def main():
    heap.memory = [20, 22]
    pc = acc = 0
    while True:
        op, arg = PROGRAM[pc]
        pc += 1
        if op == 'load':
            acc = heap.memory[arg]
        elif op == 'add':
            acc += heap.memory[arg]
        elif op == 'jump':
            pc = arg
        elif (op, arg) == ('call', 'write'):
            sys_write(acc)
        elif (op, arg) == ('call', 'exit'):
            exit()
        sys_sched()  # one clock tick

@at_end
def prints_the_sum(stdout):
    return stdout == '42'
