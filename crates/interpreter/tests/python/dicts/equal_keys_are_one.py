table = {1: 'int', 1.0: 'float', True: 'bool'}
print(table, table[1.0])
