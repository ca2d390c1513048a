table = {'a': 1}
table.update({'b': 2}, a=0)
table.update([('c', 3)])
table.update((key * 2, 0) for key in 'xy')
table.update(table)
table.update()
print(table)
