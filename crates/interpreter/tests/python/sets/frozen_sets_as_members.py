def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


groups = {frozenset([1, 2]), frozenset()}
print(frozenset([2, 1]) in groups, {1, 2} in groups, {frozenset([1]): 'a'}[frozenset([1.0])])
groups.remove({1, 2})
print(groups)
attempt(lambda: {{1}})
attempt(lambda: frozenset().add(1))
