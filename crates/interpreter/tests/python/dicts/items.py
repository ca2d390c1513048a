def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = {'a': 1}
table['b'] = 2
table['a'] += 10
del table['b']
print(table, 'a' in table, 'b' in table, len(table))
attempt(lambda: table['b'])
attempt(lambda: table[(1, 2)])
attempt(lambda: table[[]])
attempt(lambda: table.__delitem__('b'))
