# The absolute value without a branch equals the plain one.
def main():
    x = sys_symbolic('x', -2**31, 2**31 - 1)
    sign = x >> 31
    assert (x ^ sign) - sign == (-x if x < 0 else x)
