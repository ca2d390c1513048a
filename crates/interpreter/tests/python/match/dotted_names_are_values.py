class Op:
    READ, WRITE = range(2)
for op in range(3):
    match {0: op}:
        case {Op.READ: Op.READ}: print('read')
        case {Op.READ: Op.WRITE}: print('write')
        case other: print(other)
