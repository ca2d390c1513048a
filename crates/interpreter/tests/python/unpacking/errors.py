def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def two(value): a, b = value
def star(value): a, *b, c = value
for value in [[1], [1, 2, 3], 5, None, 'abc', iter([])]:
    attempt(lambda: two(value))
attempt(lambda: star([1]))
attempt(lambda: star(1.5))
