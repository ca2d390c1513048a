from enum import Enum
class State(Enum):
    READY = 1
    RUNNING = 2
    ACTIVE = 2
s = State.READY
print(s, repr(s), f'{s:>12}', s.name, s.value, State(2), State['ACTIVE'], list(State), len(State), s in State, State, list(State.__members__))
print(s is State(1), s == 1, s != State.RUNNING, {s: 1}[s], isinstance(s, State), bool(s), list(reversed(State)))
