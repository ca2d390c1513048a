def main():
    heap.ram = ['kernel'] * (5 * PAGE)
    heap.free = [4, 1, 3]
    heap.tables = {'A': {}, 'B': {}, 'C': {}}
    for name in 'ABC':
        sys_spawn(program, name)

@at_end
def both_have_stored():
    frames = [table[2] for table in heap.tables.values()]
    return sorted(frames) == [1, 3, 4]
