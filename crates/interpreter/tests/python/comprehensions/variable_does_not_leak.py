x = 'kept'
print([x for x in range(2)], x)
def f(y):
    return [y for y in y], y
print(f('ab'))
