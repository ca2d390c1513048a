from itertools import islice

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

it = iter(range(20))
print(list(islice(it, 2)), list(islice(it, 1, 6, 3)), next(it), list(islice(it, 3, 3)), next(it), list(islice('abc', 1, None)), list(islice('abc', None)))
attempt(lambda: islice('a', -1))
attempt(lambda: islice('a', -1, 2))
attempt(lambda: islice('a', 0, 1, 0))
