table = dict.fromkeys(range(12), 0)
del table[3]
table[3] = 1
table[0] = 2
print(table, table[11], table.popitem(), list(reversed(table)))
