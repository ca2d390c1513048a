def t(x):
    print(x, end=' ')
    return x
d = {}
t(d)[t('key')] = t('value')
t(d)[t('key')] += t('!')
print(d)
