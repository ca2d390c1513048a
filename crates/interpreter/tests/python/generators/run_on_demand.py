def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def g():
    print('start')
    yield 1
    print('between')
    yield
    print('end')
it = g()
print('made', iter(it) is it)
attempt(lambda: next(it))
attempt(lambda: next(it))
attempt(lambda: next(it))
attempt(lambda: next(it, 'default'))
