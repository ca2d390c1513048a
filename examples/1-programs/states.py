ROUNDS = 2

def main():
    x = 1
    for _ in range(ROUNDS):
        if sys_choose(['+', '*']) == '+':
            x = x + 1
        else:
            x = x * 2
    sys_write(x)
