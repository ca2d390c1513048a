"""Deals the roles of one or two shared objects out to threads, and writes the script."""
import re

from . import data, primitives, queues, sharing, threads
from .draft import NOTE, THREADING, Draft, Lines, block, note

_WEIGHTS = {
    data.numbers: 4, data.spinning: 1, data.methods: 2, data.closures: 1, data.lists: 3, data.dicts: 2,
    data.tickets: 1, data.deques: 1, data.sets: 1,
    sharing.publication: 1, sharing.handover: 2, sharing.late_attributes: 1, sharing.late_variables: 1,
    sharing.defaults: 0.5, sharing.replaced_methods: 0.5,
    primitives.locks: 4, primitives.nested_locks: 2, primitives.conditions: 7, primitives.two_conditions: 1,
    primitives.semaphores: 4, primitives.events: 4, primitives.barriers: 6,
    queues.queues: 7, queues.simple_queues: 1, queues.servers: 1, threads.children: 2, threads.timers: 1,
}
# With more, few scripts have their schedules enumerated to the end.
_MOST_THREADS = 3
_MODULES = ('collections', 'itertools', 'queue', 'sys', 'time')


def _deal(draft: Draft) -> list[Lines]:
    """The body of each thread, the main thread's first."""
    roles = draft.random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0](draft)
    casts = [roles]
    if len(roles) < 3 and draft.chance(0.25):
        casts.append(draft.random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0](draft))
    count = min(max(2, *map(len, casts)), _MOST_THREADS)
    bodies: list[Lines] = [[] for _ in range(count)]
    for cast in casts:
        places = draft.random.sample(range(count), count)
        for index, role in enumerate(cast):
            body = bodies[places[index % count]]
            at = draft.pick(0, len(body))
            body[at:at] = role
    return [[], *bodies] if draft.chance(0.5 if count == 2 else 0.15) else bodies


def _write_notes(body: Lines, label: str, style: str) -> Lines:
    """A print is a switch point, and could hide that another is missing. So most notes are kept for later."""
    if not any(NOTE in line for line in body):
        return body
    if style == 'at once':
        return [line.replace(NOTE, f"print('{label}', ") for line in body]
    kept = [line.replace(NOTE, f'{label}_notes.append(') for line in body]
    return kept if style == 'by main' else [f'{label}_notes = []', *kept, f"print('{label}', {label}_notes)"]


def _imports(draft: Draft, text: str) -> str:
    names = ', '.join(sorted(set(re.findall(rf'{re.escape(THREADING)}(\w+)', text))))
    statement, prefix = draft.pick(
        ('import threading', 'threading.'), ('import threading', 'threading.'), ('import threading as th', 'th.'),
        (f'from threading import {names}', ''),
    )
    others = [f'import {module}' for module in _MODULES if f'{module}.' in text]
    return '\n'.join([*others, statement, '', text.replace(THREADING, prefix)])


def generate(seed: int) -> str:
    draft = Draft(seed)
    bodies = _deal(draft)
    workers = [draft.name('worker') for _ in bodies[1:]]
    daemons = [worker for worker in workers if draft.chance(0.12)]
    if draft.chance(0.25):
        body = draft.pick(*bodies)
        at = draft.pick(0, len(body))
        body[at:at] = threads.question(draft, workers)
    # Within a function, the shared variables are a closure's cells.
    function = draft.pick(None, None, None, 'main', 'scenario')
    style = draft.pick('at once', 'at the end', 'by main', 'by main')

    lines = _write_notes(list(draft.setup), 'helper', 'at once')
    for worker, body in zip(workers, bodies[1:]):
        if style == 'by main' and any(NOTE in line for line in body):
            lines.append(f'{worker}_notes = []')
            draft.results.append(f'{worker}_notes')
        assigned = [name for name in draft.variables if any(re.match(rf'\s*{name} [-+]?= ', line) for line in body)]
        declarations = [f"{'nonlocal' if function else 'global'} {name}" for name in assigned]
        ending = ['sys.exit()'] if draft.chance(0.03) else []
        body = declarations + _write_notes(body, worker, style) + ending
        lines += threads.define(draft, worker, body, worker in daemons)

    starts = [[f'{worker}.start()'] for worker in workers]
    starts.insert(len(starts) if draft.chance(0.9) else 1, bodies[0])
    if not bodies[0] and draft.chance(0.3):
        starts = [block(f"for member in [{', '.join(workers)}]", ['member.start()'])]
    waits = [threads.wait_for(draft, worker, worker in daemons) for worker in workers]
    main = [line for part in (*starts, *waits, *map(note, draft.results)) for line in part]
    lines += _write_notes(main, 'main', 'at once' if style == 'at once' else 'at the end')
    if function:
        call = [f'{function}()']
        lines = block(f'def {function}()', lines) + draft.pick(call, block("if __name__ == '__main__'", call))
    return _imports(draft, '\n'.join(lines) + '\n')
