part = slice(1, None, 2)
print(part, slice(3), part.start, part.stop, 'abcdef'[part], part.indices(5), slice(None, None, -1).indices(3), part == slice(1, None, 2))
