row = ([1], 2)
try:
    row[0] += [2]
except TypeError as error:
    print(error, row)
