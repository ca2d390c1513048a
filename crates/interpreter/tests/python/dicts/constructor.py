def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(dict(), dict(a=1), dict({1: 2}, b=3), dict([(1, 2), 'ab']), dict(zip('ab', range(2))), dict({1: 2}.items()))
attempt(lambda: dict([1]))
attempt(lambda: dict([(1, 2, 3)]))
attempt(lambda: dict(1))
attempt(lambda: dict({}, {}))
