def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

xs = [2, 1]
attempt(lambda: sorted([1, 'a']))
attempt(lambda: sorted([(1, None), (1, 2)]))
attempt(lambda: xs.sort(key=lambda x: 1 / 0))
print(xs)
attempt(lambda: xs.sort(key=lambda x: xs.append(0) or x))
print(xs)
