def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class M:
    def __init__(self, name):
        print('make', name)
        self.name = name
    def __enter__(self):
        if self.name == 'bad': raise ValueError('enter')
        return self.name
    def __exit__(self, kind, *rest): print('exit', self.name, kind)
def f(second):
    with (M('a') as a, M(second) as b):
        return a + b
attempt(lambda: f('b'))
attempt(lambda: f('bad'))
