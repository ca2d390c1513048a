from itertools import takewhile, dropwhile, filterfalse, compress
small = lambda x: x < 3
xs = [1, 2, 3, 1]
print(list(takewhile(small, xs)), list(dropwhile(small, xs)), list(filterfalse(small, xs)), list(filterfalse(None, [0, 1])), list(compress('abc', [1, 0, 1])))
