from collections import deque

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = deque([2, 3])
d.append(4); d.appendleft(1); d.extend('ab'); d.extendleft([0, -1])
print(d, d.pop(), d.popleft(), len(d), d[0], d[-1], 3 in d, list(reversed(d)), bool(deque()), isinstance(d, list))
attempt(lambda: deque().pop())
attempt(lambda: deque().popleft())
