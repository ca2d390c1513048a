def t(x):
    print('eval', x)
    return x
print(t(1) < t(2) <= t(2) != t(3), t(2) < t(1) < t(9), 1 in [1] == True, None is None is not 0)
