from typing import NamedTuple

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Entry(NamedTuple):
    """A log entry."""
    block: int
    data: str = ''
    def describe(self): return f'{self.block}:{self.data}'
    @property
    def is_empty(self): return not self.data
print(Entry(1), Entry(1, 'x').describe(), Entry(2).is_empty, Entry._fields, Entry.__doc__, isinstance(Entry(1), tuple), NamedTuple('P', [('x', int)])(1))
attempt(lambda: Entry())
