def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


numbers = range(2, 20, 3)
print(numbers[0], numbers[-1], numbers[1:3], numbers[::-1], numbers[::2], numbers[9:], len(numbers), list(reversed(numbers)))
attempt(lambda: numbers[6])
