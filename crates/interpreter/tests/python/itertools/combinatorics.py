from itertools import product, permutations, combinations, combinations_with_replacement

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

def show(rows): print([''.join(row) for row in rows])
show(product('ab', 'xy')); show(product('01', repeat=3)); show(product()); show(product('a', ''))
show(permutations('abc')); show(permutations('abc', 2)); show(permutations('a', 2))
show(combinations('abcd', 2)); show(combinations('ab', 0)); show(combinations('ab', 3))
show(combinations_with_replacement('abc', 2)); show(combinations_with_replacement('', 1))
attempt(lambda: combinations('a', -1))
