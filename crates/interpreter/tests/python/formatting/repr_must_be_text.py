def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Wrong:
    def __repr__(self): return 1
attempt(lambda: repr(Wrong()))
attempt(lambda: str([Wrong()]))
