a = b = [1]
a += (2,)
a *= 2
s = t = (1,)
s += (2,)
print(a, b, s, t)
pair = ([], 1)
try:
    pair[0] += [1]
except TypeError as error:
    print(error, pair)
