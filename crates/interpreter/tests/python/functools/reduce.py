from functools import reduce

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

print(reduce(lambda a, b: a * b, range(1, 6)), reduce(max, [], 0), reduce(lambda a, b: (a, b), 'abc', None))
attempt(lambda: reduce(max, []))
