print([*'ab', 1, *range(2)], (*[1], *[2]), sorted({*[2, 1], 3}), {**{'a': 1, 'b': 2}, 'a': 3, **{'c': 4}})
def f(): return *[1, 2], 3
print(f(), [x for x in (*'a', *'b')])
