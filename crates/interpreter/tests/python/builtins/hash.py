def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Fixed:
    def __hash__(self): return 7
print(hash(5), hash(True), hash(Fixed()), hash('a') == hash('a'), hash(frozenset([1, 2])) == hash(frozenset([2, 1])))
for value in ([], {}, set(), (1, [])):
    attempt(lambda: hash(value))
