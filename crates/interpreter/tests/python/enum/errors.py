from enum import Enum, unique

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

class State(Enum):
    READY = 1
def extend():
    class More(State): OTHER = 2
def repeat():
    class Twice(Enum):
        A = 1
        A = 2
attempt(lambda: State(5))
attempt(lambda: State['X'])
attempt(lambda: State.READY < State.READY)
attempt(lambda: setattr(State, 'READY', 3))
attempt(lambda: extend())
attempt(lambda: repeat())
attempt(lambda: unique(Enum('E', {'A': 1, 'B': 1})))
