def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

attempt(lambda: 1 + 'a')
attempt(lambda: 'a' + 1)
attempt(lambda: [1] + (2,))
attempt(lambda: None < 1)
attempt(lambda: -'a')
attempt(lambda: 1 / 0)
attempt(lambda: 1 % 0)
attempt(lambda: 1 in 2)
attempt(lambda: None[0])
attempt(lambda: [1][1])
attempt(lambda: {}['k'])
attempt(lambda: None.x)
attempt(lambda: undefined)
attempt(lambda: len(1))
