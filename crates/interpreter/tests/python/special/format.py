def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Money:
    def __format__(self, spec): return f'<{spec}>'
class Plain:
    def __str__(self): return 'plain'
print(f'{Money()} {Money():>5}', format(Money(), 'x'), '{:y}'.format(Money()), f'{Plain()}')
attempt(lambda: f'{Plain():>9}')
