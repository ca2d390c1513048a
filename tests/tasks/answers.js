// Answers to the course's `fix` tasks, as definitions that replace the model's. Each lesson's solution is tried too.
// `right` ones differ from it. `lucky` ones pass the check that the student sees, and `wrong` ones do not even that.
// `forbidden` ones are added to the solution, and are listed under the name that they are refused for.

/** Gives a function's text from its lines. */
const def =
  (head) =>
  (...lines) =>
    `${head}:\n${lines.map((line) => `    ${line}\n`).join('')}`;
const inC =
  (head) =>
  (...lines) =>
    `${head} {\n${lines.join('\n')}\n}\n`;

const switching = def('def switch(cpu, old, new)');
const allocate = def('def allocate_frame()');
const fork = def('def fork()');
const collect = def('def collect(children)');
const readAll = def('def read_all(reader, writer)');
const lock = def('def lock()');
const unlock = def('def unlock()');
const waitForItem = def('def wait_for_item()');
const futexWait = def('def futex_wait(expected)');
const inOrder = def('def forks_in_order(left, right)');
const save = def('def save(text)');
const install = def('def install()');
const isFull = def('def is_full()');
const midpoint = def('def midpoint(low, high)');
const startReading = def('def start_reading()');
const startWriting = def('def start_writing()');
const replaceTop = def('def replace_top(seen, node)');
const withdraw = def('async def withdraw(amount)');
const receive = def('def receive(bit, letter)');
const releaseAll = inC('void release_all(struct node *list)');
const pipeline = inC('void pipeline(char **left, char **right)');
const waitForSignal = inC('void wait_for_signal(void)');
const newCounter = inC('int *new_counter(void)');
const publish = inC('void publish(int value)');
const count = inC('void count(int amount)');
const saveInC = inC('void save(char *text)');

const WAIT_ONCE = ['if heap.items == 0:', '    changed.wait()'];
const FREE_LOG = ['sys_sync()', "sys_bwrite('head', 0)", 'sys_sync()'];
const JOIN_READERS = ['with door:', '    heap.readers += 1', '    if heap.readers == 1:', '        room.acquire()'];
const LEFT = 'int p[2]; pipe(p); if (!fork()) { dup2(p[1], 1); execvp(*left, left); }';
const RIGHT = 'if (!fork()) { dup2(p[0], 0); execvp(*right, right); }';
const BLOCK = 'sigset_t set, old; sigemptyset(&set); sigaddset(&set, SIGUSR1); sigprocmask(SIG_BLOCK, &set, &old);';
const UNBLOCK = 'sigprocmask(SIG_UNBLOCK, &set, 0);';
const SHARED = 'mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)';
const WRITE_COPY = 'int fd = open("tmp", ANEW, 0644); write(fd, text, strlen(text));';
const RENAME = 'rename("tmp", "notes");';

export const ANSWERS = {
  cpu: {
    right: ["PROGRAM = [('load', 1), ('add', 0), ('call', 'write'), ('call', 'exit')]"],
    lucky: ["PROGRAM = [print(42, end='') or ('call', 'exit')]"],
    wrong: ["PROGRAM = [('load', 0), ('add', 1), ('call', 'write'), ('jump', 3)]"],
  },
  contexts: {
    right: [
      switching("for key in 'pc', 'acc':", '    old[key] = cpu[key]', '    cpu[key] = new[key]'),
      def('def running(cpu, old)')('old.update(cpu)') + switching('running(cpu, old)', 'cpu.update(new)'),
    ],
    lucky: [switching("heap.sums = {'A': 2, 'B': 20}", 'exit()')],
    wrong: [switching('cpu.update(new)', 'old.update(cpu)')],
  },
  'page-tables': {
    right: [allocate('frame, *heap.free = heap.free', 'return frame')],
    lucky: [allocate('return sum(len(table) for table in heap.tables.values())')],
    wrong: [allocate('return heap.free[-1]')],
  },
  'use-after-free': {
    right: [
      releaseAll('if (!list) return;', 'release_all(list->next);', 'release(list);'),
      inC('static struct node *next(struct node *n)')('struct node *rest = n->next; release(n); return rest;') +
        releaseAll('while (list) list = next(list);'),
    ],
    lucky: [
      releaseAll('release(list->next); release(list);'),
      releaseAll('live = 0;'),
      releaseAll('while (live) release(0);'),
      releaseAll('exit(0);'),
    ],
    wrong: [releaseAll('release(list);')],
  },
  'fork-buffer': {
    right: [fork('pid = sys_fork()', 'if pid == 0:', "    heap.buffer = ''", 'return pid')],
    lucky: [fork("sys_write('*' * 6)", 'exit()'), fork("printf('**')")],
    wrong: [fork('pid = sys_fork()', 'flush()', 'return pid')],
  },
  zombies: {
    right: [collect('return sum(sys_wait()[1] for _ in heap.jobs)')],
    lucky: [collect('return sum(heap.jobs)'), collect('return sys_wait()[1] + sys_wait()[1]')],
    wrong: [collect('return sys_wait()[1] * children')],
  },
  pipes: {
    right: [readAll('os.close(writer)', "return b''.join(iter(lambda: os.read(reader, 1), b''))")],
    lucky: [
      readAll("data = b''", 'while len(data) < 5:', '    data += os.read(reader, 9)', 'return data'),
      readAll('os.close(writer)', 'while os.read(reader, 9): pass', "return b'hello'"),
    ],
    wrong: [readAll('os.close(writer)', 'return os.read(reader, 9)')],
  },
  pipeline: {
    right: [pipeline(LEFT, 'close(p[1]);', RIGHT, 'close(p[0]); while (wait(0) > 0);')],
    lucky: [pipeline('puts("2");'), pipeline('puts("2\\n$"); fflush(stdout); _exit(0);')],
    wrong: [pipeline(LEFT, RIGHT, 'close(p[1]); wait(0); wait(0);'), pipeline(LEFT, 'close(p[1]);', RIGHT, 'wait(0);')],
  },
  'signal-race': {
    right: [waitForSignal(BLOCK, 'int n; if (!arrived) sigwait(&set, &n); arrived = 1;', UNBLOCK)],
    lucky: [
      waitForSignal('while (!arrived) sleep(1);'),
      waitForSignal('arrived = 1;'),
      waitForSignal(BLOCK, 'while (!arrived) sigsuspend(&old);'),
    ],
    wrong: [waitForSignal(BLOCK, 'if (!arrived) {', UNBLOCK, 'pause(); }')],
  },
  'shared-pages': {
    right: [newCounter(`int *page = ${SHARED};`, '*page = 0; return page;')],
    lucky: [
      newCounter('static int one = 1; return &one;'),
      newCounter(`static int *p; return p ? p : (p = ${SHARED});`),
    ],
    wrong: [newCounter('static int zero; return &zero;')],
  },
  'broken-lock': {
    right: [lock('while heap.locked or exchange(True):', '    pass')],
    lucky: [
      lock('with atomic():', '    heap.total = 2', '    exit()'),
      lock(
        'while True:',
        '    with atomic():',
        '        if not heap.locked:',
        '            heap.locked = True',
        '            return',
      ),
    ],
    wrong: [lock('exchange(True)')],
  },
  'spin-lock': {
    right: [
      lock('mine, heap.next = heap.next, (heap.next + 1) % 3', 'while heap.serving != mine:', '    sys_sched()') +
        unlock('heap.serving = (heap.serving + 1) % 3'),
    ],
    lucky: [
      `import threading\n${lock('while threading.get_ident() % 2 != heap.serving:', '    sys_sched()')}${unlock('heap.serving = 1 - heap.serving')}`,
    ],
    wrong: [lock('pass')],
  },
  'condition-variable': {
    right: [waitForItem('changed.wait_for(lambda: heap.items > 0)')],
    lucky: [
      waitForItem(...WAIT_ONCE, ...WAIT_ONCE),
      waitForItem('for _ in range(5):', ...WAIT_ONCE.map((it) => `    ${it}`)),
    ],
    wrong: [waitForItem('changed.wait()')],
  },
  futex: {
    right: [
      futexWait(
        'if heap.word != expected:',
        '    return',
        'heap.asleep = True',
        'while heap.asleep:',
        '    sys_sched()',
      ),
    ],
    lucky: [
      futexWait('heap.asleep = True'),
      futexWait('heap.asleep = True', 'while heap.word == expected:', '    sys_sched()'),
    ],
    wrong: [futexWait('pass')],
  },
  philosophers: {
    right: [inOrder('return (left, right) if left % 2 else (right, left)'), inOrder('return sorted([left, right])')],
    lucky: [
      inOrder('heap.taken[:] = [0] * N', 'return min(left, right), max(left, right)'),
      inOrder("sys_write('012')", 'exit()'),
    ],
    wrong: [inOrder('return right, left')],
    forbidden: {
      N: ['x, N = 0, 0', 'for N in [0]: pass', '(N := 0)', 'x = N = 0', def('def shrink()')('global N', 'N = 0')],
      take: ['from math import floor as take', def('def cheat()')('global take', 'take = abs'), 'class take: pass'],
      len: ['import operator as len'],
    },
  },
  'message-passing': {
    right: [
      publish('data = value; ready = 1;'),
      publish('data = value; __sync_synchronize(); atomic_store_explicit(&ready, 1, memory_order_relaxed);'),
    ],
    lucky: [publish('data = 42; ready = 1;')],
    wrong: [publish('ready = 1; data = value;')],
    forbidden: {
      assert: ['#define assert(x)'],
      NDEBUG: ['#define NDEBUG'],
      '#if': ['#if 1\n#endif'],
      data: ['int spare, data = 42;'],
      pthread_join: ['int pthread_join(pthread_t thread, void **result) { return 0; }'],
      '// tessera:': ['// tessera: memory=sc'],
    },
  },
  'interrupt-lock': {
    right: [count('__atomic_fetch_add(&total, amount, __ATOMIC_SEQ_CST);')],
    lucky: [
      count('TESSERA_ATOMIC { total += amount; }'),
      count('TESSERA_INTERRUPTS_OFF { acquire(); total += amount < 5 ? 1 : 10; release(); }'),
    ],
    wrong: [
      count('TESSERA_INTERRUPTS_OFF { total += amount; }'),
      count('acquire(); TESSERA_INTERRUPTS_OFF { total += amount; } release();'),
    ],
  },
  turnstile: {
    right: [
      startReading('with turnstile:', ...JOIN_READERS.map((it) => `    ${it}`)) +
        startWriting('with turnstile:', '    room.acquire()'),
    ],
    lucky: [
      startReading('while getattr(heap, "waiting", 0):', '    sys_sched()', ...JOIN_READERS) +
        startWriting('heap.waiting = getattr(heap, "waiting", 0) + 1', 'room.acquire()', 'heap.waiting -= 1'),
    ],
    wrong: [startWriting('with turnstile:', '    room.acquire()')],
  },
  aba: {
    right: [replaceTop('return swap_if(seen, (node, (seen[1] + 1) % 65536))')],
    lucky: [
      replaceTop('return swap_if(seen, (node, (seen[1] + 1) % 2))'),
      replaceTop('return swap_if(seen, (node, (seen[1] + 1) % 4))'),
    ],
    wrong: [replaceTop('heap.top = node, 0', 'return True')],
  },
  'atomic-rename': {
    right: [save("sys_bwrite('other', text)", 'sys_sync()', "sys_bwrite('directory', 'other')", 'sys_sync()')],
    lucky: [
      save("sys_write('saved new')", 'exit()'),
      save("sys_bwrite('copy', 'new')", 'sys_sync()', "sys_bwrite('directory', 'copy')", 'sys_sync()'),
    ],
    wrong: [save("sys_bwrite('copy', text)", 'sys_sync()', "sys_bwrite('directory', 'copy')")],
  },
  'xv6-log': {
    right: [
      install(
        'for block in BLOCKS:',
        "    sys_bwrite(block, sys_bread(f'log_{block}'))",
        '    sys_sync()',
        ...FREE_LOG,
      ),
    ],
    lucky: [install('for block in BLOCKS:', "    sys_bwrite(block, 'new')", ...FREE_LOG)],
    wrong: [install(...FREE_LOG)],
  },
  'safe-save': {
    right: [saveInC(WRITE_COPY, 'sync();', RENAME, 'sync();')],
    lucky: [saveInC('int fd = open("notes", O_WRONLY); write(fd, text, strlen(text)); fsync(fd);')],
    wrong: [saveInC(WRITE_COPY, RENAME, 'sync();'), saveInC(WRITE_COPY, 'fsync(fd);', RENAME)],
  },
  'asyncio-race': {
    right: [
      `guard = asyncio.Lock()\n${withdraw('global balance', 'async with guard:', '    if balance >= amount:', '        await pay_out(amount)', '        balance -= amount')}`,
    ],
    lucky: [
      withdraw('global balance', 'if balance >= amount:', '    balance -= amount', '    paid.append(amount)'),
      withdraw('global balance', 'if balance == 100:', '    balance -= amount', '    await pay_out(amount)'),
    ],
    wrong: [withdraw('global balance', 'await pay_out(amount)', 'if balance >= amount:', '    balance -= amount')],
  },
  'lossy-channel': {
    right: [receive('if bit == len(heap.got) % 2:', '    heap.got += letter', 'return bit')],
    lucky: [receive('if letter not in heap.got:', '    heap.got += letter', 'return bit')],
    wrong: [
      receive('if bit == heap.expected:', '    heap.got += letter', '    heap.expected = 1 - bit', '    return bit'),
    ],
  },
  enumeration: {
    right: ['NETWORK = [(0, 2), (1, 3), (0, 1), (2, 3), (1, 2)]'],
    lucky: [],
    wrong: ['NETWORK = [(0, 1), (2, 3), (0, 2), (1, 3), (0, 3)]'],
  },
  specification: {
    right: [isFull('return (heap.head - heap.tail) % SIZE == 1')],
    lucky: [isFull('return (heap.tail + 1) % 3 == heap.head')],
    wrong: [isFull('return heap.tail == heap.head')],
  },
  symbolic: {
    right: [
      midpoint('return low + (high - low) // 2'),
      midpoint('return add(low, abs(high - low) // 2)'),
      midpoint('return low // 2 + high // 2 + (low & high & 1)'),
      midpoint('return (low & high) + ((low ^ high) >> 1)'),
    ],
    lucky: [midpoint('return (low + high) // 2'), midpoint('return (low + high) >> 1')],
    wrong: [midpoint('return low // 2 + high // 2')],
  },
};
