"""The ways to make a thread, to wait for it and to ask about it."""
from .draft import Draft, Lines, Roles, block, note


def define(draft: Draft, thread: str, body: Lines, is_daemon: bool) -> Lines:
    """Lines that bind the name to a thread that will run the body."""
    work, kind = draft.name('work'), draft.name('Worker')
    daemon = draft.pick('keyword', 'attribute', 'class') if is_daemon else None
    keyword = ', daemon=True' if daemon == 'keyword' else ''
    function = block(f'def {work}()', body)
    styles = ['target', 'target', 'arguments', 'lambda', 'method', 'callable', 'run attribute', 'subclass', 'subclass']
    match 'subclass' if daemon == 'class' else draft.pick(*styles):
        case 'target':
            lines = [*function, f'{thread} = @T.Thread(target={work}{keyword})']
        case 'arguments':
            arguments = draft.pick('args=(1,)', "kwargs={'rank': 1}")
            lines = [*block(f'def {work}(rank)', body), f'{thread} = @T.Thread(target={work}, {arguments}{keyword})']
        case 'lambda':
            lines = [*function, f'{thread} = @T.Thread(target=lambda: {work}(){keyword})']
        case 'method':
            lines = block(f'class {kind}', block(f'def {work}(self)', body))
            lines.append(f'{thread} = @T.Thread(target={kind}().{work}{keyword})')
        case 'callable':
            lines = block(f'class {kind}', block('def __call__(self)', body))
            lines.append(f'{thread} = @T.Thread(target={kind}(){keyword})')
        case 'run attribute':
            lines = [*function, f'{thread} = @T.Thread({keyword[2:]})', f'{thread}.run = {work}']
        case _:
            constructor = block('def __init__(self)', [f'super().__init__({keyword[2:]})'])
            lines = block(
                f'class {kind}(@T.Thread)', ['daemon = True'] if daemon == 'class' else [],
                constructor if keyword or draft.chance(0.5) else [], block('def run(self)', body),
            ) + [f'{thread} = {kind}()']
    return lines + [f'{thread}.daemon = True'] * (daemon == 'attribute')


def wait_for(draft: Draft, thread: str, is_daemon: bool) -> Lines:
    if draft.chance(0.7 if is_daemon else 0.08):
        return []
    if draft.chance(0.82):
        return [f'{thread}.join()']
    return draft.pick(
        [f'{thread}.join(0.1)', *note(f'{thread}.is_alive()')],
        [f'{thread}.join(timeout=0)'],
        [*note(f'{thread}.is_alive()'), f'{thread}.join()'],
        [f'{thread}.join()', *note(f'{thread}.is_alive()')],
        block(f'while {thread}.is_alive()', [draft.pick('time.sleep(0.01)', f'{thread}.join(0.1)')]),
    )


def question(draft: Draft, threads: list[str]) -> Lines:
    """Something that any thread can do about the others, or about itself."""
    thread = draft.pick(*threads)
    return draft.pick(
        note(f'{thread}.is_alive()'),
        note(f'{thread}.is_alive()'),
        note('@T.active_count()'),
        note(f'{thread} in @T.enumerate()'),
        note('@T.main_thread().is_alive()'),
        note(f'@T.current_thread() is {thread}'),
        note('@T.current_thread().name'),
        note('@T.current_thread().daemon'),
        draft.catching('RuntimeError', [f"{thread}.join({draft.pick('', '0.1')})"]),
    )


def children(draft: Draft) -> Roles:
    """A thread that starts another, which inherits whether it is a daemon."""
    child = draft.name('child')
    ending = draft.pick(
        [], [f'{child}.join()'], note(f'{child}.is_alive()'), note(f'{child}.daemon'),
        draft.catching('RuntimeError', [f'{child}.start()']),
        draft.catching('RuntimeError', [f'{child}.daemon = True']),
    )
    return [[f"{child} = @T.Thread(target=lambda: print('{child}'))", f'{child}.start()', *ending]]


def timers(draft: Draft) -> Roles:
    rings = draft.define('rings', '[]')
    alarm = draft.define('alarm', f'@T.Timer(0.1, lambda ring: {rings}.append(ring), [1])')
    draft.results.append(f'len({rings})')
    cancel, join = [f'{alarm}.cancel()'], [f'{alarm}.join()']
    return [[f'{alarm}.start()', *draft.pick(join, cancel + join)], draft.pick([], cancel)]
