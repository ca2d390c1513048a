print([x * x for x in range(5) if x % 2], sorted({x % 3 for x in range(9)}), {k: v for k, v in zip('ab', range(2))})
print(tuple(x for x in 'abc' if x != 'b'))
