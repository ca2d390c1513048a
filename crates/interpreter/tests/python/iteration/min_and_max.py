def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

print(max(1, 1.0), min(1.0, 1), max('ab', 'c', key=len), min([], default=None), max([1], default=2), min('bca'), max([1, -3], key=abs), max([1, 2], key=None))
attempt(lambda: max([]))
attempt(lambda: min())
attempt(lambda: max(1))
attempt(lambda: max(1, 2, default=0))
attempt(lambda: max(1, 'a'))
