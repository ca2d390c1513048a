# A binary search's midpoint, in signed 32-bit arithmetic.
def int32(number):
    return (number + 2**31) % 2**32 - 2**31

def main():
    low = sys_symbolic('low', 0, 2**31 - 1)
    high = sys_symbolic('high', 0, 2**31 - 1)
    if low <= high:
        assert low <= int32(low + high) // 2 <= high
