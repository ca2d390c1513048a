// `verify`, through the command line and the API. The limits are generous, so that a slow machine gives the same verdicts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, step, verify } from '../../dist/lib/node.js';
import { tessera } from '../support.js';

const on = (input, ...flags) => tessera(['verify', '-', ...flags], { input });

const counter = (add, rounds = 100000) => `import threading
total, lock = 0, threading.Lock()
def add():
    global total
    for _ in range(${rounds}):
        ${add}
threads = [threading.Thread(target=add) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
assert total == ${2 * rounds}
`;
const TALKER = "import time\nwhile True:\n    print('tick')\n    time.sleep(1)\n";

test('a small program gets what check gives it', async () => {
  const source = counter('total += 1', 1);
  assert.deepEqual(await verify(source), {
    ...(await check(source)),
    verdict: 'findings',
    shrunk: [],
    outputsListed: true,
  });
  const { status, stdout } = on("print('hi')");
  assert.equal(status, 0);
  assert.match(stdout, /^No problems found.*"hi\\n"/s);
});

test('a program that prints for ever is checked in full, with its outputs unlisted', () => {
  const { status, stdout } = on(TALKER, '--format', 'summary', '--timeout', '5');
  const { verdict, complete, outputs_listed, shrunk } = JSON.parse(stdout);
  assert.deepEqual([status, verdict, complete, outputs_listed, shrunk], [0, 'never-finishes', true, false, []]);
});

test('a shrunk check says what was cut, and is never a pass', () => {
  const { status, stdout } = on(counter('with lock: total += 1'), '--timeout', '5');
  assert.equal(status, 3);
  assert.match(stdout, /^No problems with `range\(100000\)` on line 5 cut to \d+\./);
  assert.match(stdout, /Not counted: the assertion at line 10/);
});

test('a bug that only the end of a long run shows is found in the shrunk program, whose trace replays', async () => {
  const source = `# tessera: racy=total\nN = 100000\n${counter('total += 1', 'N').replace('NaN', '2 * N')}`;
  const { verdict, complete, findings, shrunk, options } = await verify(source, { timeout: 8 });
  assert.deepEqual([verdict, complete, findings.map(({ kind }) => kind)], ['findings', false, ['assertion']]);
  assert.deepEqual(shrunk, [{ line: 2, from: 100000, to: 2, what: 'N = 100000' }]);
  assert.match((await step(source, findings[0].trace, { shrink: options.shrink })).error, /AssertionError/);
});

test('a check of a program that its author has shrunk is incomplete', () => {
  const input = `# tessera: shrink=2\n${counter('with lock: total += 1')}`;
  const { status, stdout } = tessera(['--check', '-', '--format', 'summary'], { input });
  const { complete, findings, shrunk } = JSON.parse(stdout);
  assert.deepEqual([status, complete, findings, shrunk.map(({ to }) => to)], [3, false, [], [2]]);
});

test('an incomplete answer says what grows', () => {
  const { status, stdout } = on(
    'import time\ncount = 0\nwhile True:\n    count += 1\n    time.sleep(1)\n',
    '--timeout',
    '3',
  );
  assert.equal(status, 3);
  assert.match(stdout, /^Incomplete.*`count` on line 4 has [\d,]+ values/s);
});

test('what Tessera lacks is no verdict', async () => {
  for (const source of ['import ctypes\nctypes.c_int(1)\n', 'print(2j)']) {
    const { verdict, findings, unsupported } = await verify(source);
    assert.deepEqual([verdict, findings, unsupported.length], ['incomplete', [], 1]);
  }
});

test('flags for other ways of running are refused', () => {
  assert.deepEqual([on('print()', '--check').status, on('print()', '--format', 'dot').status], [2, 2]);
});
