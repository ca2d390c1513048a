"""Uses of the locks and signals in `threading`."""
from . import data
from .draft import Draft, Lines, Roles, block, note


def _holding(draft: Draft, guard: str, body: Lines) -> Lines:
    release = [f'{guard}.release()']
    return draft.pick(
        block(f'with {guard}', body),
        block(f'with {guard}', body),
        [f'{guard}.acquire()', *body, *release],
        [f'{guard}.acquire()', *block('try', body), *block('finally', release)],
        block(f"if {guard}.acquire({draft.pick('False', 'blocking=False', 'timeout=0.1', 'timeout=0')})", body, release)
        + block('else', note("'busy'")),
    )


def _critical(draft: Draft, place: str) -> Lines:
    return draft.pick(data.update(draft, place), data.update(draft, place), note(place), [])


def locks(draft: Draft) -> Roles:
    lock, place = draft.define('lock', '@T.Lock()'), data.number(draft)
    extras = [
        note(f'{lock}.locked()'), note(f'{lock}.acquire(False)'), note(place), _holding(draft, lock, []),
        draft.catching('RuntimeError', [f'{lock}.release()']),
    ]
    if draft.chance(0.15):
        draft.setup.append(f'{lock}.acquire()')
        releaser = data.update(draft, place) + [f'{lock}.release()']
        return draft.mix([releaser, _holding(draft, lock, note(place))], extras)
    return draft.mix([_holding(draft, lock, _critical(draft, place)) for _ in range(2)], extras)


def nested_locks(draft: Draft) -> Roles:
    guards = [draft.define('lock', draft.pick('@T.Lock()', '@T.RLock()', '@T.RLock()')) for _ in range(2)]
    place = data.number(draft)
    roles = [
        _holding(draft, draft.pick(*guards), _holding(draft, draft.pick(*guards), _critical(draft, place)))
        for _ in range(2)
    ]
    return draft.mix(roles, [draft.catching('RuntimeError', [f'{guards[0]}.release()'])], 0.15)


def conditions(draft: Draft) -> Roles:
    changed = draft.define('changed', f"@T.Condition({draft.pick('', '', '@T.Lock()', '@T.RLock()')})")
    ready = data.number(draft)

    def waiter() -> Lines:
        wait = draft.pick(
            block(f'while not {ready}', [f'{changed}.wait()']),
            block(f'if not {ready}', note(f'{changed}.wait()')),
            block(f'if not {ready}', note(f'{changed}.wait(0.1)')),
            note(f"{changed}.wait({draft.pick('', '0.1', 'timeout=0.1', '0')})"),
            note(f'{changed}.wait_for(lambda: {ready})'),
            note(f"{changed}.wait_for(lambda: {ready} > {draft.pick(0, 1)}, {draft.pick(0.1, 0.1, 0)})"),
        )
        afterwards = draft.pick([], [], [f'{ready} -= 1'], [f'{changed}.notify()'], note(ready))
        held = block(f'with {changed}', wait, afterwards)
        return block(f'with {changed}', held) if draft.chance(0.05) else held

    def notifier() -> Lines:
        notify = [f"{changed}.{draft.pick('notify()', 'notify()', 'notify(2)', 'notify_all()')}"]
        change = [f'{ready} += {draft.pick(1, 1, 2)}']
        return block(f'with {changed}', *draft.pick((change, notify), (change, notify), (notify, change), (notify,)))

    roles = [waiter() for _ in range(draft.pick(1, 2))] + [notifier()]
    if len(roles) == 3 and draft.chance(0.4):
        # The notifier can then tell who has been waiting longest.
        arrivals = draft.define('arrivals', '[]')
        for index in range(2):
            roles[index].insert(1, f'    {arrivals}.append({index})')
        roles[2][1:1] = [f'    {line}' for line in note(f'{arrivals}[:]')]
    misuses = [draft.catching('RuntimeError', [f'{changed}.{call}']) for call in ('notify()', 'wait(0.1)')]
    return draft.mix(roles, [notifier(), notifier(), _holding(draft, changed, note(ready)), draft.pick(*misuses)], 0.3)


def semaphores(draft: Draft) -> Roles:
    permits = draft.pick(0, 0, 1, 1, 2)
    is_bounded = permits > 0 and draft.chance(0.6)
    slots = draft.define('slots', f"@T.{'BoundedSemaphore' if is_bounded else 'Semaphore'}({permits})")
    give = [f"{slots}.release({draft.pick('', '', '2')})"]
    give = draft.catching('ValueError', give) if is_bounded else give
    takes = [note(f'{slots}.acquire({arguments})') for arguments in ('', 'False', 'timeout=0.1', 'timeout=0')]
    if permits and draft.chance(0.6):
        place = data.number(draft)
        return draft.mix([_holding(draft, slots, _critical(draft, place)) for _ in range(2)], [give, *takes], 0.3)
    return draft.mix([draft.pick(*takes), give], [give, *takes], 0.8)


def events(draft: Draft) -> Roles:
    signal = draft.define('signal', '@T.Event()')
    waits = [note(f'{signal}.wait({timeout})') for timeout in ('', '', '0.1', '0')]
    fire, clear = [f'{signal}.set()'], [f'{signal}.clear()']
    roles = [draft.pick(*waits), draft.pick(fire, fire, fire + clear)]
    if draft.chance(0.4):
        place = data.number(draft)
        roles = [roles[0] + note(place), draft.pick(data.update(draft, place) + fire, fire + data.update(draft, place))]
    return draft.mix(roles, [*waits, fire, clear, note(f'{signal}.is_set()')], 0.7)


def barriers(draft: Draft) -> Roles:
    parties = draft.pick(1, 2, 2, 2, 2, 2, 3)
    arguments = str(parties)
    if draft.chance(0.3):
        rounds, action = draft.define('rounds', '[]'), draft.name('on_full')
        draft.results.append(rounds)
        ending = draft.pick([], [], [], ["print('full')"], ["raise ValueError('action')"])
        draft.setup += block(f'def {action}()', [f'{rounds}.append(1)'], ending)
        arguments += f', action={action}'
    gate = draft.define('gate', f"@T.Barrier({arguments}{', timeout=0.1' if draft.chance(0.15) else ''})")

    def arrive() -> Lines:
        return draft.catching('@T.BrokenBarrierError', note(f"{gate}.wait({draft.pick('', '', '', '0.1')})"))

    laps = 2 if parties < 3 and draft.chance(0.15) else 1
    roles = [[line for _ in range(laps) for line in arrive()] for _ in range(max(parties, 2))]
    extras = [[f'{gate}.abort()'], [f'{gate}.reset()'], note(f'{gate}.broken'), note(f'{gate}.n_waiting'), arrive()]
    draft.results.append(f'{gate}.broken')
    return draft.mix(roles, extras, 0.6)


def two_conditions(draft: Draft) -> Roles:
    """A buffer of one place, whose conditions share a lock."""
    lock, place = draft.define('lock', draft.pick('@T.Lock()', '@T.RLock()')), draft.define('place', '[]')
    filled, emptied = (draft.define(stem, f'@T.Condition({lock})') for stem in ('filled', 'emptied'))
    test, timeout = draft.pick(('while', ''), ('if', ''), ('if', '0.1'))
    put = block(f'with {draft.pick(lock, emptied)}', block(f'{test} {place}', [f'{emptied}.wait({timeout})']),
                [f'{place}.append(1)', f'{filled}.notify()'])
    take = block(f'with {draft.pick(lock, filled)}', block(f'{test} not {place}', [f'{filled}.wait({timeout})']),
                 note(f'{place}.pop()'), [f'{emptied}.notify()'])
    return draft.pick([put, take], [put * 2, take * 2], [put * 2, take, take], [put, put, take])
