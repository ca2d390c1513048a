def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Cell:
    def __init__(self): self._value = 0
    @property
    def value(self):
        """The content."""
        return self._value
    @value.setter
    def value(self, new):
        print('set', new)
        self._value = new
    @value.deleter
    def value(self): print('delete')
    double = property(lambda self: self._value * 2)
c = Cell()
c.value += 2
del c.value
print(c.value, c.double, Cell.value.__doc__, type(Cell.double).__name__)
attempt(lambda: setattr(c, 'double', 1))
attempt(lambda: delattr(c, 'double'))
