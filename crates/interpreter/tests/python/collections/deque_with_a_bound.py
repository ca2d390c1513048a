from collections import deque

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = deque(range(5), maxlen=3)
d.append(5)
print(d, d.maxlen, deque().maxlen, deque('ab', 0))
d.appendleft(0)
print(d, d.copy(), d + d, d * 2)
attempt(lambda: d.insert(0, 1))
attempt(lambda: deque(maxlen=-1))
