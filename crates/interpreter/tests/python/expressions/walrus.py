items = [0, 1, 2]
while (item := items.pop()) > 0:
    print(item)
print((n := 5) + n, n, f'{(m := 2)}', m, (lambda: (n := 1))(), n)
