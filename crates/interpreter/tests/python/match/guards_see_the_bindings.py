def sign(n):
    match n:
        case x if x < 0: return 'negative'
        case x if x == 0: return 'zero'
    return 'left', x
print(sign(-1), sign(0), sign(2))
