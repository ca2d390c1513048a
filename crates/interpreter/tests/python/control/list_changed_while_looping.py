xs = [1, 2, 3, 4]
for x in xs:
    xs.remove(x)
print(xs)
for x in xs:
    if x < 8: xs.append(x * 2)
print(xs)
