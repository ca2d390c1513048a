items = alias = [1]
items += (2, 3)
items += 'a'
items *= 2
print(alias, items is alias)
items *= 0
print(alias)
