def t(x):
    print(x, end=' ')
    return x
def f(*args, **keywords): print()
def callee():
    t('callee')
    return f
callee()(t(1), *t([2]), t(3), k=t(4), **t({'j': 5}))
callee()(k=t(1), *t([2]))
