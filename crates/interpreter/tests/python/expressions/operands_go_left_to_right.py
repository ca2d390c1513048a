def t(x):
    print(x, end=' ')
    return x
[t(1), (t(2), t(3)), {t(4): t(5), t(6): t(7)}, {t(8)}, t('abc')[t(0):t(2):t(1)], t(1) + t(2) * t(3), f'{t(1):{t(2)}}{t(3)}']
print()
