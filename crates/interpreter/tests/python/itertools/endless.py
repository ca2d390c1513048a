from itertools import count, cycle, repeat, islice

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

c = count(5)
print(next(c), c, list(islice(count(0, 0.5), 3)), list(islice(cycle('ab'), 5)), list(cycle([])), list(repeat(1, 3)), list(zip('ab', repeat(0))), list(repeat(1, -1)))
attempt(lambda: cycle(1))
