def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Node: pass
print(isinstance(None, int | None), isinstance(Node(), None | Node), isinstance('a', int | float | Node), issubclass(bool, str | int))
attempt(lambda: None | None)
