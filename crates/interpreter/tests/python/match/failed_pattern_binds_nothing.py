x = 'before'
match (1, 2):
    case (x, 3): pass
    case _: print(x)
match (1, 2):
    case (y, 1) | (1, y) as whole: print(y, whole)
