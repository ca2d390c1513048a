def f(*args, **keywords): pass
for action in [lambda: f(*1), lambda: f(**[1]), lambda: f(a=1, **{'a': 2}), lambda: f(**{1: 2}), lambda: f(**{'a': 1}, **{'a': 1})]:
    try:
        action()
    except TypeError:
        print('TypeError')
