for value in ({'op': 'read', 'block': 1, 'x': 2}, {'op': 'write', 'data': [1, 2]}, {'op': None}, {1: 2}, []):
    match value:
        case {'op': 'read', 'block': n, **rest}: print(n, rest)
        case {'op': 'write', 'data': [a, b]}: print(a, b)
        case {'op': op}: print(op)
        case {}: print('some mapping')
        case _: print('no mapping')
