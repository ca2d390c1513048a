print([bool(x) for x in (0, 0.0, '', b'', [], (), {}, set(), range(0), None, 1, 'False', [0], ..., print, int, iter([]))])
