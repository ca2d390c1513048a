def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def averager():
    total = count = 0
    while True:
        total += yield total / (count or 1)
        count += 1
g = averager()
attempt(lambda: g.send(1))
print(next(g), g.send(2), g.send(5))
