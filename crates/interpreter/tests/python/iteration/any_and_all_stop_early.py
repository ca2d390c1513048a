it = iter([0, 1, 0, 2, 3])
print(any(it), all(it), list(it), any([]), all([]))
