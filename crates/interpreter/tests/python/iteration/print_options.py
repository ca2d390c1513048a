def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Sink:
    def write(self, text): pieces.append(text)
pieces = []
print(1, 2, sep='-', end='!\n')
print()
print('a', None, sep=None, end=None, flush=True, file=None)
print(1, 2, file=Sink())
print(pieces)
attempt(lambda: print(1, sep=2))
