def main():
    heap.buffer = ''
    printf('ab')
    printf('c' if fork() == 0 else 'p')
    flush()

@at_end
def a_star_for_each_printf(stdout):
    return sorted(stdout) == list('abcp')
