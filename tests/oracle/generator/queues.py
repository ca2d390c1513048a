"""Uses of the classes in `queue`."""
from .draft import Draft, Lines, Roles, block, note


def _subclass(draft: Draft, base: str) -> str:
    log = draft.define('log', '[]')
    draft.results.append(log)
    return draft.define_class('Channel', base, draft.pick(
        block('def _put(self, item)', [f'{log}.append(item)', 'super()._put(item)']),
        block('def _get(self)', ['item = super()._get()', f'{log}.append(item)', 'return item * 10']),
        block('def _put(self, item)', block('if item not in self.queue', ['super()._put(item)'])),
        block('def put(self, item, block=True, timeout=None)',
              ['super().put(item, block, timeout)', f'{log}.append(item)']),
        block('def _init(self, maxsize)', ['self.stack = []']) + block('def _qsize(self)', ['return len(self.stack)'])
        + block('def _put(self, item)', ['self.stack.append(item)'])
        + block('def _get(self)', ['return self.stack.pop()']),
    ))


def _put(draft: Draft, jobs: str, is_bounded: bool) -> Lines:
    item = draft.pick(1, 2, 3)
    if draft.chance(0.5):
        return [f'{jobs}.put({item})']
    call = [f'{jobs}.' + draft.pick(f'put_nowait({item})', f'put({item}, timeout=0.1)', f'put({item}, False)')]
    return draft.catching('queue.Full', call) if is_bounded else call


def _get(draft: Draft, jobs: str, afterwards: Lines) -> Lines:
    if draft.chance(0.45):
        return note(f'{jobs}.get()') + afterwards
    if draft.chance(0.2):
        return block(f'if not {jobs}.empty()', note(f"{jobs}.{draft.pick('get()', 'get_nowait()')}"), afterwards)
    call = draft.pick('get_nowait()', 'get(timeout=0.1)', 'get(timeout=0.1)', 'get(block=False)', 'get(True, 0)')
    return draft.catching('queue.Empty', note(f'{jobs}.{call}') + afterwards)


def queues(draft: Draft) -> Roles:
    kind = f"queue.{draft.pick('Queue', 'Queue', 'LifoQueue', 'PriorityQueue')}"
    capacity = draft.pick('', '', '1', '1', '2')
    is_plain = draft.chance(0.7)
    jobs = draft.define('jobs', f'{kind if is_plain else _subclass(draft, kind)}({capacity})')
    if draft.chance(0.3):
        draft.setup.append(f'{jobs}.put(2)')
    draft.results.append(f'{jobs}.qsize()')
    done = [f'{jobs}.task_done()'] if draft.chance(0.35) else []
    count = draft.pick(1, 1, 2)
    producer = [line for _ in range(count) for line in _put(draft, jobs, bool(capacity))]
    consumer = [line for _ in range(count) for line in _get(draft, jobs, done)]
    if done:
        producer += [f'{jobs}.join()', *note("'drained'")]
    extras = [
        _put(draft, jobs, bool(capacity)), _get(draft, jobs, done),
        note(f"{jobs}.{draft.pick('qsize', 'empty', 'full')}()"),
        draft.pick(draft.catching('ValueError', [f'{jobs}.task_done()']), [f'{jobs}.join()']),
        block(f'with {jobs}.mutex', note(f'{jobs}.unfinished_tasks')),
    ]
    if is_plain:
        extras.append(block(f'with {jobs}.mutex', draft.pick(note(f'list({jobs}.queue)'), note(f'len({jobs}.queue)'))))
    return draft.mix([producer, consumer], extras)


def simple_queues(draft: Draft) -> Roles:
    jobs = draft.define('jobs', 'queue.SimpleQueue()')
    draft.results.append(f'{jobs}.qsize()')
    extras = [_put(draft, jobs, False), _get(draft, jobs, []), note(f"{jobs}.{draft.pick('qsize', 'empty')}()")]
    return draft.mix([_put(draft, jobs, False), _get(draft, jobs, [])], extras, 0.9)


def servers(draft: Draft) -> Roles:
    """A consumer that loops until it is told to stop, if it ever is."""
    jobs = draft.define('jobs', f"queue.Queue({draft.pick('', '1')})")
    serve = block('while True', [f'job = {jobs}.get()'], block('if job is None', ['break']),
                  note('job'), [f'{jobs}.task_done()'])
    stop, drain = [f'{jobs}.put(None)'], [f'{jobs}.join()']
    return [serve, [f'{jobs}.put(1)', *draft.pick(stop, drain + stop, drain)]]
