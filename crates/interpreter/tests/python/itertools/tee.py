from itertools import tee
a, b = tee(x for x in range(4))
print(next(a), next(a), next(b), list(a), list(b))
