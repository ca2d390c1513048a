def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

print(sum([]), sum(range(5), 10), sum([[1], [2]], []), sum([0.1] * 10), sum([True, True]), sum([1], start=0.5))
attempt(lambda: sum(['a'], ''))
attempt(lambda: sum(['a']))
attempt(lambda: sum(1))
