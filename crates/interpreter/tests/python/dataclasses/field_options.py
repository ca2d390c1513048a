from dataclasses import dataclass, field, fields, MISSING
@dataclass
class Task:
    name: str = field(metadata={'unit': 's'})
    waiters: list = field(default_factory=list)
    secret: int = field(default=1, repr=False, compare=False)
    state: str = field(default='new', init=False)
a, b = Task('a'), Task('a', secret=2)
print(a, a == b, a.waiters is b.waiters, hasattr(Task, 'waiters'), Task.secret, vars(a))
print([(f.name, f.default is MISSING) for f in fields(a)], fields(Task)[0].metadata['unit'], list(Task.__dataclass_fields__))
