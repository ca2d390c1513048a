from contextlib import contextmanager

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@contextmanager
def held(name):
    print('acquire', name)
    try:
        yield name.upper()
    except KeyError:
        print('swallowed')
    finally:
        print('release', name)
def use(error):
    with held('m') as value:
        if error: raise error
        return value
for error in (None, KeyError(), ValueError('v'), StopIteration('s')):
    attempt(lambda: use(error))
@held('decorator')
def f(): print('body')
f(); f()
