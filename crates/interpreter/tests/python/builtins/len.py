def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Sized:
    def __len__(self): return 3
print(len('中文'), len(b'ab'), len([1]), len(()), len({1: 2}), len({1}), len(range(5)), len(Sized()))
attempt(lambda: len(1))
attempt(lambda: len(n for n in []))
attempt(lambda: len())
