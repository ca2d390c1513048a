from collections import deque

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = deque('abcde')
d.rotate(); print(d)
d.rotate(-7); print(d)
d.remove('c'); d.insert(1, 'x'); d[0] = 'y'; del d[-1]; d.reverse()
print(d, d.index('x'), d.count('x'))
attempt(lambda: d[9])
attempt(lambda: d[1:])
attempt(lambda: d.remove('q'))
d += 'z'
d.extend(d)
print(d, d.clear(), d.rotate())
