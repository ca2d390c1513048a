it = (x for x in range(6))
for x in it:
    if x == 1: break
print(3 in it, list(it))
