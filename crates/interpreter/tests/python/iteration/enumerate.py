def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

e = enumerate('abc', start=5)
print(next(e), list(e), list(e), iter(e) is e, type(e).__name__, isinstance(e, enumerate))
attempt(lambda: enumerate(1))
attempt(lambda: enumerate([], 'a'))
