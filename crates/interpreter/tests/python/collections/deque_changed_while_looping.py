from collections import deque

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def loop(d, change):
    for _ in d: change(d)
    return d
attempt(lambda: loop(deque([1]), lambda d: d.append(2)))
attempt(lambda: loop(deque([1, 2]), lambda d: d.append(d.popleft())))
attempt(lambda: loop(deque([1, 2]), lambda d: d.rotate()))
attempt(lambda: loop(deque([1, 2], 2), lambda d: d.append(3)))
attempt(lambda: loop(deque([1, 2]), lambda d: d.remove(1)))
attempt(lambda: loop(deque([1, 2]), lambda d: d.__setitem__(1, 5)))
