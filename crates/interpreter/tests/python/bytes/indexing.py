def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


data = b'ab\xff'
print(data[0], data[-1], data[1:], data[::-1], len(data), list(data), max(data))
attempt(lambda: data[3])
attempt(lambda: data['a'])
