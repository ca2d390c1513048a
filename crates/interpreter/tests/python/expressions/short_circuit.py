def t(x):
    print('eval', x)
    return x
print(t(0) and t(1), t([]) or t('') or t(None), t(1) and t(2) or t(3), not t(0), t('a') if t(0) else t('b'))
