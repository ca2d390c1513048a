def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


numbers = range(10, 0, -3)
print(7 in numbers, 8 in numbers, 13 in numbers, 7.0 in numbers, 'a' in numbers, 10 ** 30 in numbers, numbers.index(4), numbers.count(1))
attempt(lambda: numbers.index(5))
