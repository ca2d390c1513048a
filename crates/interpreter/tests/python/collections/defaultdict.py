from collections import defaultdict

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

d = defaultdict(list, a=[0])
d['b'].append(1)
print(d, d.get('c'), 'c' in d, d.copy(), d | {'z': 1}, d == {'a': [0], 'b': [1]}, dict(d))
nested = defaultdict(lambda: defaultdict(int))
nested[1][2] += 3
print(dict(nested), defaultdict.fromkeys('a'))
attempt(lambda: defaultdict()['k'])
attempt(lambda: defaultdict(0))
