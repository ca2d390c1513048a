def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


row = (1, 'a', None)
print(row[0], row[-1], row[1:], row[::-1], row[:0], row[:1])
attempt(lambda: row[3])
attempt(lambda: row[1.0])
