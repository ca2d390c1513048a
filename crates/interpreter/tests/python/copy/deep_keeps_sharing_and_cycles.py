import copy

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Node: pass
shared = [1]
n = Node()
n.me, n.parts = n, {'a': shared, 'b': (shared, {2})}
m = copy.deepcopy(n)
m.parts['a'].append(2)
print(m.me is m, m is n, m.parts, n.parts)
attempt(lambda: copy.deepcopy(x for x in []))
