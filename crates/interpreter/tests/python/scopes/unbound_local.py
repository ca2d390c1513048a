def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

n = 1
def bump(): n += 1
def branch(flag):
    if flag: value = 1
    return value
def annotated():
    n: int
    return n
attempt(lambda: bump())
attempt(lambda: branch(False))
attempt(lambda: annotated())
