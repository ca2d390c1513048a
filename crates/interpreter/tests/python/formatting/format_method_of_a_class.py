def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Money:
    def __format__(self, spec): return f'<{spec}>'
class Plain:
    def __str__(self): return 'plain'
class Wrong:
    def __format__(self, spec): return 1
print(f'{Money()} {Money():any thing}', format(Money(), 'x'), '{:y} {}'.format(Money(), Plain()), f'{Plain()!s:>7}')
attempt(lambda: f'{Plain():>7}')
attempt(lambda: format(Wrong()))
