def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

for e in (Exception(), Exception(''), Exception('a'), Exception('a', 1), Exception(('a',)), KeyError('a'), KeyError(), KeyError(1, 2), ValueError(None)):
    print(repr(e), f'[{e}]', e.args)
attempt(lambda: Exception(x=1))
