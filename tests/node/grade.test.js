// `tessera grade`. What a submission cannot do is tested with the engine, in submissions.rs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { among, root } from '../support.js';

const [, HARNESS] = /```python\n(.*?)```/s.exec(readFileSync(join(root, 'docs/homework.md'), 'utf8'));
const counter = (body, head = '') =>
  `import threading\n${head}\nclass Counter:\n    value, lock = 0, threading.Lock()\n    def add(self):\n        ${body}\n`;
const RIGHT = counter('with self.lock: self.value += 1');
const RACY = counter('self.value += 1');

/** Grades every file or folder beside the harness that is not under `given`. */
function marks(submissions, flags = '', given = { 'harness.py': HARNESS }) {
  const names = [...new Set(Object.keys(submissions).map((path) => path.split('/')[0]))];
  const words = `grade ${Object.keys(given)[0]} ${names.join(' ')} --format summary ${flags}`.trim();
  const { status, stdout, stderr } = among({ ...given, ...submissions })(words);
  assert.equal(stderr, '');
  const rows = JSON.parse(stdout).submissions;
  assert.deepEqual(
    rows.map(({ file }) => file),
    names,
  );
  return { status, rows, results: rows.map(({ result }) => result) };
}

test('each submission gets its own result, and one that hangs costs only itself', () => {
  const { status, rows, results } = marks(
    {
      'endless.py': counter('pass', 'n = 0\nwhile True: n += sys_read()'),
      'right.py': RIGHT,
      'windows.py': `\ufeff${RIGHT.replaceAll('\n', '\r\n')}`,
      'own-main.py': `import ctypes\n${RIGHT}def main(): assert False\nif __name__ == '__main__': main()\n`,
      'racy.py': `# tessera: preempt=off\n${RACY}`,
      'exits.py': 'import sys\nsys.exit(0)\n',
      'lacking.py': counter('ctypes.c_int(1)', 'import ctypes'),
      'broken.py': 'def add(:\n',
      'empty.py': '',
      'raises.py': `${RIGHT}1 / 0\n`,
    },
    '--timeout 3',
  );
  assert.deepEqual(results, 'incomplete pass pass pass fail error unsupported error error error'.split(' '));
  assert.equal(status, 1);
  const race = rows[4].findings.find(({ kind }) => kind === 'race');
  assert.deepEqual([race.file, race.line, race.trace.length > 0], ['submission.py', 7, true]);
  assert.match(rows[6].message, /line 6 of submission.py.*ctypes/);
});

test('the exit status says whether all passed', () => {
  assert.equal(marks({ 'a.py': RIGHT }).status, 0);
  assert.equal(marks({ 'a.py': RIGHT, 'b.py': counter('ctypes.c_int(1)', 'import ctypes') }).status, 3);
});

test('a folder is its module, with what that imports', () => {
  const { results, rows } = marks({
    'named/submission.py': 'from impl import Counter\n',
    'named/impl.py': RIGHT,
    'package/__init__.py': 'from .impl import Counter\n',
    'package/impl.py': RIGHT,
    'single/hw 1/src/作业.py': RIGHT,
    'single/__MACOSX/._作业.py': '\0',
    'shadowing/main.py': RACY,
    'shadowing/threading.py': 'class Thread: pass\n',
    'unclear/a.py': RIGHT,
    'unclear/b.py': RIGHT,
  });
  assert.deepEqual(results, ['pass', 'pass', 'pass', 'fail', 'error']);
  assert.match(rows[4].message, /needs a submission.py.*a.py, b.py/);
});

test("a module beside the harness is trusted, but not a student's edit of it", () => {
  const lent = 'def add_one(counter):\n    with atomic():\n        counter.value += 1\n';
  const user = counter('add_one(self)', 'from lent import add_one');
  const { results } = marks(
    {
      'uses.py': user,
      'copied/main.py': user,
      'copied/lent.py': lent,
      'edited/main.py': user,
      'edited/lent.py': `${lent}x = 1\n`,
    },
    '',
    { 'harness.py': HARNESS, 'lent.py': lent },
  );
  assert.deepEqual(results, ['pass', 'pass', 'fail']);
});

test('C is linked with the harness, whose main wins', () => {
  const harness = `#include <assert.h>
#include <pthread.h>
#include "counter.h"
static void *work(void *unused) { add(); return 0; }
int main(void) {
  pthread_t other;
  pthread_create(&other, 0, work, 0);
  add();
  pthread_join(other, 0);
  assert(total() == 2);
}`;
  const using = (type) =>
    `#include "counter.h"\nstatic ${type} n;\nvoid add(void) { n++; }\nint total(void) { return n; }\n`;
  const { results, rows } = marks(
    {
      'right.c': `${using('_Atomic int')}int main(void) { return 1; }\n`,
      'racy.c': using('int'),
      'folder/main.c': 'int main(void) { return 1; }\n',
      'folder/src/counter.c': using('_Atomic int').replace('#include "counter.h"', ''),
      'half.c': 'void add(void) {}\n',
      'broken.c': 'void add(void) { int }\n',
    },
    '',
    { 'harness.c': harness, 'counter.h': 'void add(void);\nint total(void);\n' },
  );
  assert.deepEqual(results, ['pass', 'fail', 'pass', 'error', 'error']);
  assert.match(rows[3].message, /needs the function total/);
});

test('in a gradebook, names and messages stay text', () => {
  const run = among({ 'harness.py': HARNESS, '=1+1.py': RIGHT, '李,"雷".py': 'raise ValueError("a\\nb")\n' });
  const [head, first, ...rest] = run('grade harness.py =1+1.py 李,"雷".py --format csv').stdout.split('\n');
  assert.equal(head, '\ufefffile,result,findings,message');
  assert.match(first, /^'=1\+1.py,pass,,No problems/);
  assert.match(rest.join('\n'), /^"李,""雷"".py",error,exception,".*ValueError: a\nb"\n$/s);
});

test('text has a line for each, and a file that is missing is an error of its own', () => {
  const { stdout } = among({ 'harness.py': HARNESS, 'a.py': RIGHT })('grade harness.py a.py gone.py');
  assert.match(stdout, /^a.py +pass +No problems.*\ngone.py +error .*\n\n2 submissions: 1 pass, 1 error.\n$/);
});

test('wrong usage is named', () => {
  const run = among({ 'harness.py': HARNESS, 'a.py': RIGHT });
  for (const [words, message] of [
    ['harness.py', /and then the submissions/],
    ['a.py harness.py', /never imports the module submission/],
    ['harness.py a.py --shrink 2', /a pass is a full check/],
    ['harness.py a.py --format dot', /format/],
  ]) {
    const { status, stderr } = run(`grade ${words}`);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('the message names the cause, not that no run ends', () => {
  const harness = `${HARNESS}@at_end\ndef ends(): return True\n`;
  const { rows } = marks({ 'a.py': counter('1 / 0') }, '', { 'harness.py': harness });
  assert.match(rows[0].message, /ZeroDivisionError/);
});
