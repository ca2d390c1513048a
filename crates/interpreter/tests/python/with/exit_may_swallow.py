def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class M:
    def __init__(self, swallow): self.swallow = swallow
    def __enter__(self): pass
    def __exit__(self, kind, error, traceback):
        print(kind, error)
        return self.swallow
def f(swallow):
    with M(swallow): raise KeyError('k')
    return 'went on'
attempt(lambda: f([1]))
attempt(lambda: f(None))
