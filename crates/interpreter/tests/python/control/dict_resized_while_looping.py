def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def grow(d):
    for k in d: d[k + 1] = 0
def update(d):
    for k in d: d[k] += 1
    return d
attempt(lambda: grow({1: 1}))
attempt(lambda: update({1: 1, 2: 2}))
