from collections import deque, OrderedDict
d, o = deque(), OrderedDict()
d.append(d)
o['me'] = o
print(d, o)
