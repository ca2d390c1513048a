def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class R:
    def __repr__(self): return 'R!'
class S(R):
    def __str__(self): return 'S!'
class Bad:
    def __str__(self): return 1
print(R(), S(), [S()], {1: S()}, f'{S()} {S()!r} {S()!s:>4}', '%s %r' % (S(), S()), '{} {!r}'.format(S(), S()))
attempt(lambda: str(Bad()))
