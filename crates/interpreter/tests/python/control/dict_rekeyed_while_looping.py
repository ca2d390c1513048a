d = {1: 1, 2: 2}
try:
    for k in d:
        if k == 1:
            del d[1]
            d[3] = 3
except RuntimeError as error:
    print(error)
