def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = {'a': 1, 'b': 2}
for source in ([1, 2], (1, 2), 'ab', b'ab', range(1, 9, 3), d, d.values(), d.items(), []):
    print(list(reversed(source)))
attempt(lambda: reversed({1}))
attempt(lambda: reversed(x for x in []))
xs = [1, 2, 3]
r = reversed(xs)
xs.clear()
print(list(r))
