def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Positive:
    def __set_name__(self, owner, name): self.name = '_' + name
    def __get__(self, instance, owner=None): return 'on class' if instance is None else getattr(instance, self.name)
    def __set__(self, instance, value):
        if value <= 0: raise ValueError(self.name)
        setattr(instance, self.name, value)
class Disk:
    size = Positive()
d = Disk()
d.size = 4
print(d.size, Disk.size, vars(d))
attempt(lambda: setattr(d, 'size', 0))
