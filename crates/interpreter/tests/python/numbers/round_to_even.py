print([round(x) for x in (0.5, 1.5, 2.5, -0.5, -1.5, 2.6, 1e20)])
print(round(2.675, 2), round(0.125, 2), round(0.375, 2), round(-0.04, 1), round(1.5, 400), round(1.5, None))
