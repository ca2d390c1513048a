x, width, name = 3.14159, 8, 'é'
print(f'{x:.2f}|{x:{width}.{1 + 2}}|{name!r:>5}|{name!a}|{{}}|{x=:.1f}|{ width = }|{"a" + "b"}|{[1, 2][0]}|{None}|{ {1: 2}[1] }')
