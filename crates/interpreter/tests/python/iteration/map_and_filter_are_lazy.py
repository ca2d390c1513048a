def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def loud(x):
    print('see', x)
    return x
m, f = map(loud, [1, 2]), filter(loud, [0, 3, 4])
print('made')
print(next(m), next(f), list(map(pow, [2, 3], [3, 2, 1])), list(filter(None, [0, 1, '', 'a'])))
attempt(lambda: map(loud))
attempt(lambda: map(loud, 1))
attempt(lambda: filter(None, 1))
