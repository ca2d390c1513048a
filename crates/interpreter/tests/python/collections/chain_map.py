from collections import ChainMap

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

outer = {'a': 1, 'b': 2}
scope = ChainMap(outer).new_child({'c': 3})
scope['a'] = 0
print(scope, scope['b'], list(scope.items()), len(scope), scope.parents, scope.get('z'), 'b' in scope, dict(scope), scope.keys() & {'a'})
attempt(lambda: scope.pop('b'))
attempt(lambda: scope['z'])
del scope['a']
print(scope['a'], scope.setdefault('n', 5), scope == {'a': 1, 'b': 2, 'c': 3, 'n': 5})
