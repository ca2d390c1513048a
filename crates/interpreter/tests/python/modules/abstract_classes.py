from abc import ABC, abstractmethod

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class Scheduler(ABC):
    @abstractmethod
    def pick(self): return 'base'
    @property
    @abstractmethod
    def name(self): ...
class Half(Scheduler):
    name = 'half'
class Whole(Half):
    def pick(self): return super().pick()
@Half.register
class Stranger: pass
attempt(lambda: Scheduler())
attempt(lambda: Half())
print(Whole().pick(), isinstance(Whole(), Scheduler), isinstance(Stranger(), Scheduler), issubclass(Stranger, Whole))
