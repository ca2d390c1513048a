def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f'{type(error).__name__}: {error}')


class Box:
    @property
    def absent(self): raise AttributeError('absent')
    @property
    def broken(self): raise ValueError('broken')
    @property
    def present(self): return 1
box = Box()
setattr(box, 'x', 1)
print(getattr(box, 'x'), getattr(box, 'y', 2), getattr(box, 'absent', 3), getattr(box, 'present', 4), hasattr(box, 'absent'), hasattr(box, 'present'))
delattr(box, 'x')
attempt(lambda: getattr(box, 'x'))
attempt(lambda: hasattr(box, 'broken'))
attempt(lambda: getattr(box, 1))
