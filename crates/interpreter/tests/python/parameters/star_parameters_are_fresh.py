def f(*args, **keywords):
    keywords['seen'] = True
    return args
given = {'a': 1}
print(f(*[1, 2], **given), given, f())
