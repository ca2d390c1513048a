from functools import partial

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def f(*args, **keywords): return args, keywords
p = partial(partial(f, 1, a=1), 2, b=2)
print(p(3, a=0), p.args, p.keywords, p.func is f, partial(int, base=2)('11'), partial(int, '1'))
attempt(lambda: partial(1))
