// The oracle's own tests, on scripts whose behaviour can be worked out on paper.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../support.js';
import { compare, RULES } from './compare.js';
import { startPython } from './python.js';
import { seeds } from './seeds.js';

const python = startPython();
after(python.close);

async function outcomesOf(source, options) {
  const outcomes = await python.enumerate(source, options);
  assert.ok(outcomes.complete);
  return outcomes;
}

const LOST_UPDATE = `import threading
total = 0
def add():
    global total
    total += 1
other = threading.Thread(target=add)
other.start()
add()
other.join()
print(total)
`;

const TWO_WAITERS = `import threading
changed, arrived = threading.Condition(), threading.Semaphore(0)
def sleep(name):
    with changed:
        arrived.release()
        changed.wait()
        print(name, end=ending)
        changed.notify()
for name in 'ab':
    threading.Thread(target=sleep, args=(name,)).start()
    arrived.acquire()
with changed:
    ending = '.'
    changed.notify()
`;

test('threads switch between the instructions of a line', async () => {
  const { outputs, racingLines } = await outcomesOf(LOST_UPDATE);
  assert.deepEqual({ outputs, racingLines }, { outputs: ['1\n', '2\n'], racingLines: [5] });
});

test('each order of the prints is run once', async () => {
  const { outputs, runs } = await outcomesOf(`import threading
def say(word):
    print(word)
    print(word)
for word in 'abc':
    threading.Thread(target=say, args=(word,)).start()
`);
  const orders = (6 * 5 * 4 * 3 * 2) / (2 * 2 * 2);
  assert.deepEqual([outputs.length, runs], [orders, orders]);
});

test('a search that is cut short says so', async () => {
  assert.equal((await python.enumerate(LOST_UPDATE, { searched: 2 })).complete, false);
  assert.equal((await python.enumerate('count = 0\nwhile True:\n    count += 1\n', { random: 1 })).complete, false);
});

test('locks taken in opposite orders can hang', async () => {
  const { outputs, hangs } = await outcomesOf(`import threading
left, right = threading.Lock(), threading.RLock()
def other():
    with left:
        with right:
            pass
threading.Thread(target=other).start()
with right:
    with left:
        pass
`);
  assert.deepEqual({ outputs, hangs }, { outputs: [''], hangs: [[5, 9]] });
});

test('a loop that waits for a write that came too early hangs', async () => {
  const { outputs, hangs } = await outcomesOf(`import threading
flags = []
threading.Thread(target=lambda: flags.clear()).start()
flags.append(1)
while flags: pass
`);
  assert.deepEqual({ outputs, hangs }, { outputs: [''], hangs: [[5]] });
});

test('a timeout may or may not fire, and an exception has its type and line', async () => {
  const { outputs, exceptions } = await outcomesOf(`import queue, threading
jobs = queue.Queue()
threading.Thread(target=jobs.put, args=(1,)).start()
print(jobs.get(timeout=100))
`);
  assert.deepEqual({ outputs, exceptions }, { outputs: ['1\n'], exceptions: [{ type: 'Empty', line: 4 }] });
});

test('the process exits without its daemons', async () => {
  const { outputs, hangs } = await outcomesOf(`import threading
def idle():
    print('idle')
    threading.Event().wait()
threading.Thread(target=idle, daemon=True).start()
`);
  assert.deepEqual({ outputs, hangs }, { outputs: ['', 'idle\n'], hangs: [] });
});

test('an attribute can be read from the class just before the object hides it', async () => {
  const { outputs } = await outcomesOf(`import threading
class Holder: pass
holder = Holder()
def hide():
    if not hasattr(holder, 'late'):
        holder.late = 'own'
        print('hidden')
threading.Thread(target=lambda: print(getattr(holder, 'late', None))).start()
threading.Thread(target=hide).start()
Holder.late = 'inherited'
`);
  assert.ok(outputs.includes('inherited\nhidden\n'));
});

test('random schedules find nothing that a complete search does not', async () => {
  let compared = 0;
  for (const seed of seeds(12)) {
    const source = await python.generate(seed);
    const searched = await python.enumerate(source, { random: 0 });
    if (!searched.complete) continue;
    compared++;
    const walked = await python.enumerate(source, { searched: 0, random: 40 });
    for (const keys of [['outputs', 'laterOutputs'], ['exceptions', 'laterExceptions'], ['hangs'], ['racingLines']]) {
      const listed = (outcomes) => keys.flatMap((key) => outcomes[key]).map((each) => JSON.stringify(each));
      for (const each of listed(walked))
        assert.ok(listed(searched).includes(each), `seed ${seed}, ${keys[0]}: ${each}`);
    }
  }
  assert.ok(compared > 0);
});

test('the comparison notices what is missing, and what is invented', async () => {
  const tooFew = await compare(python, `${LOST_UPDATE}# tessera: preempt=off\n`);
  const missed = ['misses output "1\\n"', 'misses race at lines 5'];
  assert.deepEqual(
    tooFew.disagreements,
    ['full', 'reduced'].flatMap((mode) => missed.map((each) => `${mode}: ${each}`)),
  );
  const tooMany = await compare(python, `${TWO_WAITERS}# tessera: spurious\n`);
  assert.match(tooMany.disagreements[0], /^full: invents exception at line 7/);
});

test('the rule for notify excuses waking a later waiter', async () => {
  const { disagreements, outcomes, rules } = await compare(python, TWO_WAITERS);
  assert.deepEqual(outcomes.outputs, ['a.b.']);
  assert.deepEqual({ disagreements, rules }, { disagreements: [], rules: ['notify'] });
});

test('each rule is a documented difference', () => {
  const [, table] = readFileSync(join(root, 'docs/system.md'), 'utf8').split('## Differences from CPython');
  for (const name of Object.keys(RULES)) assert.match(table, new RegExp(`^\\| \`?${name}\`? +\\|`, 'm'));
});
