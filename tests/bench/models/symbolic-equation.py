# Exactly one 32-bit number fails.
def main():
    x = sys_symbolic('x', 0, 2**32 - 1)
    assert (x * 3 + 7) % 2**32 != 1001
