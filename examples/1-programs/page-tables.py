PAGE = 2  # cells in a page

def allocate_frame():
    return heap.free[0]

def translate(name, address):
    page, offset = divmod(address, PAGE)
    table = heap.tables[name]
    if page not in table:  # a page fault
        table[page] = allocate_frame()
    return table[page] * PAGE + offset

def program(name):
    heap.ram[translate(name, 5)] = name
    sys_sched()
    seen = heap.ram[translate(name, 5)]
    assert seen == name, f'{name} read {seen}'

def main():
    heap.ram = ['.'] * (2 * PAGE)
    heap.free = [0, 1]
    heap.tables = {'A': {}, 'B': {}}
    sys_spawn(program, 'A')
    sys_spawn(program, 'B')

@at_end
def both_have_stored():
    return 'A' in heap.ram and 'B' in heap.ram
