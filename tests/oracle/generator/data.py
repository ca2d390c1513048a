"""Shared variables and collections, and unguarded uses of them."""
from .draft import Draft, Lines, Roles, block, note


def _instance(draft: Draft, *members: Lines) -> str:
    return draft.define('box', f"{draft.define_class('Box', '', *members)}()")


def number(draft: Draft) -> str:
    """An expression that can be read and assigned to, and starts at 0."""
    constructor = block('def __init__(self)', ['self.value = 0'])
    match draft.pick('variable', 'variable', 'attribute', 'inherited', 'class', 'slot', 'property', 'item', 'key'):
        case 'variable':
            place = draft.define('shared', '0')
            draft.variables.append(place)
        case 'attribute':
            place = _instance(draft, constructor) + '.value'
        case 'inherited':
            place = _instance(draft, ['value = 0']) + '.value'
        case 'class':
            place = draft.define_class('Totals', '', ['value = 0']) + '.value'
        case 'slot':
            place = _instance(draft, ["__slots__ = ('value',)"], constructor) + '.value'
        case 'property':
            place = _instance(
                draft, block('def __init__(self)', ['self._level = 0']),
                ['@property'], block('def level(self)', ['return self._level']),
                ['@level.setter'], block('def level(self, new)', ['self._level = new']),
            ) + '.level'
        case 'item':
            place = draft.define('cells', '[0, 0]') + draft.pick('[0]', '[1]', '[-1]')
        case _:
            place = draft.define('table', "{'n': 0}") + "['n']"
    draft.results.append(place)
    return place


def update(draft: Draft, place: str) -> Lines:
    amount = draft.pick(1, 2, 3)
    return draft.pick(
        [f'{place} += {amount}'],
        [f'{place} = {place} * 2 + {amount}'],
        [f'{place} = {amount}'],
        [f'{place} = {amount}', f'{place} = 0'],
        [f'old = {place}', 'time.sleep(0.01)', f'{place} = old + {amount}'],
        block(f'if {place} == 0', [f'{place} = {amount}'], note("'first'")),
    )


def _use(draft: Draft, place: str) -> Lines:
    if draft.chance(0.65):
        return update(draft, place)
    return draft.pick(note(place), note(f'{place} - {place}'), note(f'6 // ({place} - 1)'), [f'assert {place} != 2'])


def numbers(draft: Draft) -> Roles:
    places = [number(draft) for _ in range(draft.pick(1, 1, 2))]
    return [[line for place in draft.some(places, 1, 2) for line in _use(draft, place)] for _ in range(2)]


def spinning(draft: Draft) -> Roles:
    flag = number(draft)
    spin = block(f'while not {flag}', draft.pick([], ['time.sleep(0.01)']))
    return [draft.pick(spin, spin, [f'{flag} = 0', *spin]), update(draft, flag)]


def methods(draft: Draft) -> Roles:
    """An object that keeps its own state, with or without a lock. Its constructor may be run again."""
    body = update(draft, 'self.total') + ['return self.total']
    account = _instance(
        draft,
        block('def __init__(self, opening=0)', ['self.total = opening']),
        ['guard = @T.RLock()'],
        block('def deposit(self)', block('with self.guard', body) if draft.chance(0.5) else body),
        block('def __len__(self)', ['return self.total']),
        block('def __str__(self)', ["return f'<{self.total}>'"]),
    )
    draft.results.append(f'{account}.total')
    deposit = note(f'{account}.deposit()')
    others = [deposit, note(f'len({account})'), note(f'str({account})'), [f'{account}.__init__(5)']]
    return draft.mix([deposit, draft.pick(*others)], others, 0.3)


def closures(draft: Draft) -> Roles:
    maker, bump, peek = draft.name('make_counter'), draft.name('bump'), draft.name('peek')
    draft.setup += block(
        f'def {maker}(tally)',
        block('def advance()', ['nonlocal tally'], update(draft, 'tally')),
        ['return advance, lambda: tally'],
    ) + [f'{bump}, {peek} = {maker}(0)']
    draft.results.append(f'{peek}()')
    uses = [[f'{bump}()'], note(f'{peek}()')]
    return draft.mix([uses[0], draft.pick(*uses)], uses)


def lists(draft: Draft) -> Roles:
    items, other = draft.define('items', draft.pick('[]', '[1]', '[2, 1]')), draft.define('spare', '[7]')
    draft.results.append(f'{items} + {other}')
    changes = [
        [f'{items}.append(3)'], [f'{items}.append(4)', f'{other}.append(4)'], [f'{items}.insert(0, 5)'],
        [f'{items}.extend({other})'], [f'{items}[:] = {other}'], [f'{items}.clear()'], [f'{items}.reverse()'],
        [f'{items}.sort()'], [f'{other}[0] = 8'], block(f'if {items}', note(f'{items}.pop()')),
        draft.catching('IndexError', note(f'{items}.pop(0)')), draft.catching('ValueError', [f'{items}.remove(1)']),
    ]
    looks = [note(look) for look in (
        f'len({items})', f'{items}[:]', f'{items} + {other}', f'3 in {items}', f'sum({items})', f'sorted({items})',
        f'[each for each in {items}]', f"f'{{{items}}}'", f'{items} == {other}', f'str([{items}, {other}])',
    )]
    return draft.mix([draft.pick(*changes), draft.pick(*changes, *looks)], changes + looks, 0.8)


def dicts(draft: Draft) -> Roles:
    table = draft.define('table', draft.pick('{}', "{'a': 1}", "{'a': 1, 'b': 2}"))
    draft.results.append(table)
    changes = [
        [f"{table}['a'] = 3"], [f"{table}['c'] = 4"], [f"{table}['d'] = 5"], [f'{table}.update(a=6, e=6)'],
        [f"{table}['a'] = {table}.get('a', 0) + 1"], note(f"{table}.setdefault('c', 7)"), note(f"{table}.pop('a', 0)"),
    ]
    looks = [
        note(f'len({table})'), note(f'list({table})'), note(f'dict({table})'), note(f'sum({table}.values())'),
        block(f"if 'a' in {table}", note(f"{table}['a']")),
    ]
    if draft.chance(0.2):
        # Nothing is removed: a loop over a dict that both loses and gains keys is a listed difference.
        return [draft.pick(*changes[:-1]), draft.catching('RuntimeError', note(f'[key for key in {table}]'))]
    return draft.mix([draft.pick(*changes), draft.pick(*changes, *looks)], changes + looks, 0.8)


def tickets(draft: Draft) -> Roles:
    take = note(f"next({draft.define('tickets', draft.pick('itertools.count()', 'itertools.count(5, 2)'))})")
    return draft.mix([take, take], [take])


def deques(draft: Draft) -> Roles:
    line = draft.define('line', f"collections.deque({draft.pick('', '[1]', '[1], 2')})")
    draft.results.append(f'list({line})')
    adds = [[f'{line}.append(2)'], [f'{line}.appendleft(3)'], [f'{line}.append(4)', f'{line}.append(5)']]
    takes = [draft.catching('IndexError', note(f'{line}.popleft()')), block(f'if {line}', note(f'{line}.pop()'))]
    return draft.mix([draft.pick(*adds), draft.pick(*takes)], [*adds, *takes, note(f'len({line})')], 0.7)


def sets(draft: Draft) -> Roles:
    visited = draft.define('visited', draft.pick('set()', '{2}'))
    draft.results.append(f'sorted({visited})')
    claim = block(f'if 1 not in {visited}', [f'{visited}.add(1)'], note("'claimed'"))
    others = [claim, [f'{visited}.discard(1)'], [f'{visited}.update([1, 3])'], note(f'sorted({visited} | {{4}})')]
    return draft.mix([claim, draft.pick(*others)], others)
