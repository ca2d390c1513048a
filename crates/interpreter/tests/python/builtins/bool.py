print([bool(x) for x in (0, 0.0, '', b'', [], (), {}, set(), range(0), None)], bool())
print([bool(x) for x in (-1, 10 ** 30, float('nan'), '0', [0], object(), len)])
