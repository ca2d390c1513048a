def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def g():
    while True:
        try:
            yield 'ready'
        except ValueError as error:
            yield f'caught {error}'
it = g()
next(it)
attempt(lambda: it.throw(ValueError('x')))
next(it)
attempt(lambda: it.throw(ValueError))
attempt(lambda: it.throw(KeyError('k')))
attempt(lambda: next(it))
attempt(lambda: g().throw(IndexError('unstarted')))
