// What the steps of a trace say that they did.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program, tessera } from '../support.js';
import { LOST_UPDATE } from './models.js';

/** The table of the last finding, with single blanks. */
const story = (name) =>
  tessera(['verify', program(name)])
    .stdout.split(/^ +step +thread.*\n/m)
    .at(-1)
    .replace(/\s+/g, ' ');
const check = (source, ...flags) => tessera(['--check', ...flags, '-'], { input: source });

test('objects keep their names while they change places', () => {
  const writes = story('aba.py').match(/s\.top: \S+ → [^\s;]+/g);
  assert.deepEqual(writes, [
    's.top: Node#1 → Node#2',
    's.top: Node#2 → Node#3',
    's.top: Node#3 → Node#1',
    's.top: Node#1 → Node#2',
  ]);
});

test('an access is told in the step that makes it, not in the one that stops before it', () => {
  const told = story('uaf.c');
  assert.match(
    told,
    /t2 17 pthread_mutex_lock\(&lock\); takes lock \d+ t2 18 struct node \*first = head; read head = node#1; first = node#1 /,
  );
  assert.match(told, /t3 29 free\(old\); frees node#1/);
  assert.doesNotMatch(told, /read node#1.value|node#1 → node#1/);
  assert.doesNotMatch(story('barrier.py'), /(\d) → \1/);
});

test('a write that loses an update is told, though the value stays', () => {
  assert.match(check(LOST_UPDATE, '--format', 'text').stdout, /heap.total: 0 → 1.*heap.total: 1 → 1/s);
});

test('a deadlock is at a line of its cycle, and its trace ends with the blocked threads', () => {
  const { findings } = JSON.parse(tessera(['verify', '--format', 'summary', program('bank.py')]).stdout);
  assert.deepEqual(
    findings.map(({ kind, line }) => [kind, line]),
    [['deadlock', 10]],
  );
  assert.doesNotMatch(findings[0].message, /daemon/);
  const told = story('bank.py');
  assert.match(told, /^ 1-3 t1 Set-up x.balance = 100; y.balance = 50; starts t2, t3 .*takes y.lock; blocks on x.lock/);
  assert.match(told, /t3 10 with b.lock: Blocked, waiting for x.lock, which t2 holds $/);
});

test('a tool is shown at the line of its exec, and a pipe by what is in it', () => {
  const told = story('pipeline.c');
  assert.match(told, /t3 18 execlp\("cat", "cat", NULL\); read 0; pipe 1: b'hello\\n' → b''/);
  assert.match(
    told,
    /t4 23 execlp\("wc", "wc", "-c", NULL\); Blocked, waiting to read a pipe that t1 can still write $/,
  );
});

test('DOT shows the fields that differ, and no others', () => {
  const { stdout } = tessera(['--check', '--format', 'dot', program('barrier.py')]);
  assert.match(stdout, /barrier.count = 1/);
  assert.doesNotMatch(stdout, /barrier.n = | object>/);
});

test("--format svg draws the first finding or the run, and the program's text stays text", () => {
  const { stdout, status } = tessera(['verify', '--format', 'svg', program('bank.py')]);
  assert.equal(status, 1);
  assert.match(stdout, /^<svg xmlns=.*blocks on x.lock.*<\/svg>\n$/);
  assert.doesNotMatch(stdout, /var\(|…/);
  const run = tessera(['--format', 'svg', '-'], { input: "def main():\n    sys_write('<script>&')\n" });
  assert.equal(run.status, 0);
  assert.match(run.stdout, /write (&#34;|')&#60;script&#62;&#38;/);
});
