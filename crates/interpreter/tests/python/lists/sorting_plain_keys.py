def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


print(sorted([3, 1.5, True, -2, 10 ** 20]), sorted(['b', 'B', '中', 'ab']), sorted([(2, 'a'), (1, 'b'), (1, 'a'), (1,)]))
print(sorted([1, 1.0, True, 0]), sorted([1, 1.0, True, 0], reverse=True), sorted([(2, {}), (1, {})]))
attempt(lambda: sorted([(1, 'a'), (1, 2)]))
attempt(lambda: sorted([None, None]))
