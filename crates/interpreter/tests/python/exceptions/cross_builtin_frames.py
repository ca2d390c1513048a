def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def bad(x): raise KeyError(x)
class C:
    def __eq__(self, other): raise ValueError('eq')
    def __repr__(self): raise ValueError('repr')
    def __hash__(self): raise ValueError('hash')
attempt(lambda: sorted([1, 2], key=bad))
attempt(lambda: list(map(bad, [3])))
attempt(lambda: [C()].index(1))
attempt(lambda: f'{[C()]}')
attempt(lambda: {C(): 1})
