def main():
    heap.memory = [3, 40]
    pc = acc = 0
    for _ in range(1000):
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

@at_end
def prints_the_sum(stdout):
    return stdout == '43'
