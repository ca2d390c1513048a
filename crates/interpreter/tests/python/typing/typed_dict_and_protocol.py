from typing import TypedDict, Protocol, runtime_checkable

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Inode(TypedDict, total=False):
    size: int
@runtime_checkable
class Closable(Protocol):
    def close(self): ...
class Unchecked(Protocol):
    def hello(self): return 'hello'
class File(Unchecked):
    def close(self): pass
print(Inode(size=1), isinstance(File(), Closable), isinstance(1, Closable), File().hello())
attempt(lambda: isinstance(1, Unchecked))
attempt(lambda: Closable())
