def midpoint(low, high):
    return add(low, high) // 2

def add(a, b):  # in 32 bits
    return (a + b) % 2**32

def main():
    low = sys_symbolic('low', 0, 2**32 - 1)
    high = sys_symbolic('high', 0, 2**32 - 1)
    if low <= high:
        mid = midpoint(low, high)
        assert low <= mid <= high
        assert mid == (low + high) // 2
    sys_write('right')

@at_end
def gets_through(stdout):
    return stdout == 'right'
