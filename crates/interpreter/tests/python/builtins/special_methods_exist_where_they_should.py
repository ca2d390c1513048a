names = '__len__ __iter__ __next__ __getitem__ __setitem__ __contains__ __add__ __or__ __index__ __call__ __reversed__'.split()
for value in (1, 1.5, 'a', b'a', (), [], {}, set(), range(1), None, {}.keys(), iter([]), len, lambda: 0):
    print([name for name in names if hasattr(value, name)])
