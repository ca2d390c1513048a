print(len('ab'))
def len(x): return 'mine'
print(len('ab'))
del len
print(len('ab'))
list = iter = next = isinstance = None
print(sorted(zip('ba', range(2))), max(1, 2))
