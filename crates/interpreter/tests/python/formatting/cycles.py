items = [1]
items.append(items)
table = {}
table['self'] = table
pair = ([],)
pair[0].append(pair)
shared = [0]
print(items, table, pair, [shared, shared], [(1,), (1,)])
