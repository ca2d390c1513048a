def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Proxy:
    present = 1
    def __getattr__(self, name):
        if name == 'absent': raise AttributeError(name)
        return name.upper()
    @property
    def broken(self): return self.absent
p = Proxy()
print(p.present, p.other, p.broken, hasattr(p, 'absent'), getattr(p, 'absent', 0))
attempt(lambda: len(p))
