def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print('-'.join('abc'), ''.join([]), ', '.join(str(n) for n in range(3)), '+'.join({'a': 1, 'b': 2}), '/'.join(iter(['x', 'y'])))
attempt(lambda: ''.join(['a', 1]))
attempt(lambda: ''.join(3))
