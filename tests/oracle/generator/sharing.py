"""Data that starts out private, or is assigned only once, where a checker is tempted to leave out a switch."""
from .draft import Draft, Roles, block, note


def publication(draft: Draft) -> Roles:
    """An object that others can reach before it is finished."""
    latest = draft.define('latest', '[]')
    steps = ['self.size = size', *draft.pick([], ['self.size += 1'])]
    steps.insert(draft.random.randint(0, len(steps)), f'{latest}.append(self)')
    node = draft.define_class('Node', '', block('def __init__(self, size)', steps))
    return [[f'{node}(1)'], draft.catching('AttributeError', block(f'if {latest}', note(f'{latest}[0].size')))]


def handover(draft: Draft) -> Roles:
    """A thread's own object, which it goes on changing after it has given it away."""
    mine, theirs = draft.name('mine'), draft.name('theirs')
    parcel = draft.define_class('Parcel', '', block('def __init__(self)', ['self.load = [0]']))
    make, path = draft.pick(
        ('[0]', '[0]'), ("{'k': [0]}", "['k'][0]"), (f'{parcel}()', '.load[0]'), ('([0], 1)', '[0][0]'),
    )
    changes = [f'{mine}{path} = 1', f'{mine}{path} = 2']
    match draft.pick('queue', 'attribute', 'arguments', 'closure'):
        case 'queue':
            post = draft.define('post', f"queue.{draft.pick('Queue', 'SimpleQueue', 'LifoQueue')}()")
            give, take = [f'{post}.put({mine})'], [f'{theirs} = {post}.get()', *note(theirs + path)]
        case 'attribute':
            post = draft.define('post', f'{parcel}()')
            give = [f'{post}.letter = {mine}']
            take = block(f"if hasattr({post}, 'letter')", note(f'{post}.letter{path}'))
        case 'arguments':
            give, take = [f'@T.Thread(target=lambda {theirs}: print({theirs}{path}), args=({mine},)).start()'], []
        case _:
            give, take = [f'@T.Thread(target=lambda: print({mine}{path})).start()'], []
    return [[f'{mine} = {make}', *give, *changes], take]


def late_attributes(draft: Draft) -> Roles:
    holder = draft.define('holder', f"{draft.define_class('Holder', '')}()")
    create = draft.pick([f'{holder}.late = 1'], [f"setattr({holder}, 'late', 1)"], [f'type({holder}).late = 1'])
    looks = [
        draft.catching('AttributeError', note(f'{holder}.late')), note(f"getattr({holder}, 'late', None)"),
        block(f"if not hasattr({holder}, 'late')", [f'{holder}.late = 2'], note("'made'")),
    ]
    return draft.mix([create, draft.pick(*looks)], [*looks, draft.catching('AttributeError', [f'del {holder}.late'])])


def late_variables(draft: Draft) -> Roles:
    late, setter = draft.name('late'), draft.name('set_late')
    value = draft.pick([f'{late} = 1'], block(f'for {late} in (1, 2)'), block(f'def {late}()'), [f'{late}, _ = 1, 2'])
    draft.setup += block(f'def {setter}()', [f'global {late}'], value)
    look = draft.catching('NameError', note(f'{late} != 2'))
    return draft.mix([[f'{setter}()'], look], [look], 0.3)


def defaults(draft: Draft) -> Roles:
    """State that is reached only through a function."""
    remember = draft.name('remember')
    draft.setup += block(f'def {remember}(item, seen=[])', ['seen.append(item)', 'return len(seen)'])
    return [note(f'{remember}({item})') for item in (1, 2)]


def replaced_methods(draft: Draft) -> Roles:
    kind = draft.define_class('Greeter', '', block('def greet(self)', ["return 'old'"]))
    greeter = draft.define('greeter', f'{kind}()')
    replace = draft.pick(f"{kind}.greet = lambda self: 'new'", f"{greeter}.greet = lambda: 'own'")
    return [[replace], note(f'{greeter}.greet()') * draft.pick(1, 2)]
