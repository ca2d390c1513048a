def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


a, b = {1, 2, 3}, {3, 4}
print(a | b, a & b, a - b, a ^ b, frozenset(a) - b, a - frozenset(b))
attempt(lambda: a | [1])
attempt(lambda: a + b)
