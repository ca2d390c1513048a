def f(*args, **keywords): print(args, keywords)
f(*[1, 2], 3, *(4,), *'ab', *range(2), *{'k': 1})
f(*(x * x for x in range(3)), a=1, **{'b': 2}, c=3)
f(a=1, *[2])
