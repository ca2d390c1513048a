from collections import deque

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

print(deque([1]) == deque([1], 5), deque([1]) == [1], deque([1]) != deque([2]), deque([1]) < deque([1, 0]), deque([2]) >= deque([3]))
attempt(lambda: deque.__hash__)
match deque([1, 2]):
    case [a, b]: print(a, b)
