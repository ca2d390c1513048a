from dataclasses import dataclass, field

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass(frozen=True, order=True)
class Job:
    priority: int
    name: str = field(default='', compare=False)
print(sorted([Job(2, 'a'), Job(1, 'b')]), Job(1) >= Job(1, 'x'), len({Job(1, 'a'), Job(1, 'b')}))
attempt(lambda: setattr(Job(1), 'priority', 2))
attempt(lambda: delattr(Job(1), 'name'))
attempt(lambda: Job(1) < 1)
