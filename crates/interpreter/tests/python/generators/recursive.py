def walk(tree):
    if isinstance(tree, list):
        for child in tree:
            yield from walk(child)
    else:
        yield tree
print(list(walk([1, [2, [3, []], 4], [[5]]])))
