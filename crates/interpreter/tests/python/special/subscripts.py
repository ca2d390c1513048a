class Echo:
    def __getitem__(self, key): return key
    def __setitem__(self, key, value): print('set', key, value)
    def __delitem__(self, key): print('del', key)
e = Echo()
print(e[1], e[1:2], e[::-1], e[1, 2], e[1:2, ...], e[()], e[*'ab'])
e[3] += 1
del e[:]
