for a in (7.5, -7.5, 6.0, -0.0):
    for b in (2, -2.0, 0.1):
        print(a // b, a % b)
