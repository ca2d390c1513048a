def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Sized:
    def __init__(self, n): self.n = n
    def __len__(self): return self.n
class Never(Sized):
    def __bool__(self): return False
class Bad:
    def __bool__(self): return 1
print(bool(Sized(0)), not Sized(1), 'y' if Never(1) else 'n', Sized(0) or 'or', any([Sized(0), Never(2)]))
attempt(lambda: bool(Bad()))
attempt(lambda: len(Sized(-1)))
