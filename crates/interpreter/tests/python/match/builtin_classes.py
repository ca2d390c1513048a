for value in (True, 1, 1.5, 'a', [1], (1, 2), {'a': 1}):
    match value:
        case bool(b): print('bool', b)
        case int(n) | float(n): print('number', n)
        case str() as s: print('text', s)
        case list([x]): print('list', x)
        case tuple((a, b)): print('pair', a, b)
        case dict(d): print(d)
