def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


table = {(1, 2): 'a', (1, (2, 3)): 'b'}
print(table[1, 2], table[1.0, (2, 3)], hash((1, 'a')) == hash((1, 'a')))
attempt(lambda: table[1, [2]])
