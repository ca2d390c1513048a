// Models against real programs on this machine, and against each other.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { check } from '../../dist/lib/node.js';
import { cpython, root, temporaryFolder, tessera } from '../support.js';
import { ENDLESS, GREETING } from './models.js';

const real = (name) => join(root, 'examples/real', name);
const skip = process.platform === 'win32';

function saved(source) {
  const file = join(temporaryFolder(), 'model.py');
  writeFileSync(file, source);
  return file;
}

function conform(model, flags, ...program) {
  const { status, stdout, stderr } = tessera(['conform', model, '--format', 'summary', ...flags, '--', ...program]);
  assert.ok(stdout, stderr);
  return { status, ...JSON.parse(stdout) };
}

const printing = (text) => [process.execPath, '-e', 'process.stdout.write(process.argv[1])', text];

describe('conform', { skip }, () => {
  for (const [name, wrong, prefix] of [
    ['fork-printf', '-DBUFFERED=False', /^start (parent|child)\n$/],
    ['lost-update', '--no-preempt', /^$/],
  ]) {
    test(`${name}.c fits its model, and not a wrong one`, () => {
      const program = join(temporaryFolder(), name);
      execFileSync('cc', ['-pthread', real(`${name}.c`), '-o', program]);
      const right = conform(real(`${name}.py`), ['--runs', '50'], program);
      assert.deepEqual([right.status, right.seen.reduce((sum, { count }) => sum + count, 0)], [0, 50]);
      const { status, impossible } = conform(real(`${name}.py`), ['--runs', '50', wrong], program);
      assert.equal(status, 1);
      assert.match(impossible[0].prefix, prefix);
    });
  }

  for (const name of readdirSync(join(root, 'tests/node/scripts'))) {
    test(`CPython runs ${name} as Tessera does`, () => {
      const script = join(root, 'tests/node/scripts', name);
      const { status, impossible, failures } = conform(script, ['--runs', '10'], cpython(), script);
      assert.deepEqual({ status, impossible, failures }, { status: 0, impossible: [], failures: 0 });
    });
  }

  test('it says which outputs were seen, and gives the longest prefix of any other', () => {
    const text = (output) => tessera(['conform', saved(GREETING), '--runs', '2', '--', ...printing(output)]).stdout;
    assert.match(text('你好'), /All 2 runs fit.*1 of the model's 2 outputs\.\n {2}2 {2}"你好"\n {2}0 {2}"好你"/s);
    assert.match(text('好; echo $HOME'), /"好; echo \$HOME" \(2 times\)\. It gets as far as "好"/);
  });

  test('a program that hangs is stopped, and fits only a model that can hang', () => {
    const hang = (source) => conform(saved(source), ['--runs', '9', '--run-timeout', '0.05'], 'sleep', '60');
    const { status, timeouts, runs } = hang(GREETING);
    assert.deepEqual({ status, timeouts, runs }, { status: 1, timeouts: 3, runs: 3 });
    assert.equal(hang('def main():\n    while True: sys_sched()').status, 0);
  });

  test('an incomplete search rejects nothing', () => {
    assert.equal(conform(saved(ENDLESS), ['--runs', '1', '--max-states', '9'], ...printing('x')).status, 3);
  });

  test('a missing program is wrong usage', () => {
    for (const program of [[], ['--', join(temporaryFolder(), 'absent')]]) {
      assert.equal(tessera(['conform', saved(GREETING), ...program]).status, 2);
    }
  });
});

describe('compare', () => {
  const anyOf = saved('def main():\n    print(sys_choose(range(LEAST, 5)))');

  test('it shows a trace to an output that the specification lacks', () => {
    assert.equal(tessera(['compare', anyOf, real('lost-update.py'), '-DLEAST=2']).status, 0);
    const { status, stdout } = tessera(['compare', anyOf, real('lost-update.py'), '-DLEAST=3']);
    assert.equal(status, 1);
    assert.match(stdout, /^Not within.*"2\\n".*step {2}thread.*write '2\\n'/s);
  });

  test('an incomplete search decides nothing', () => {
    const { status, stdout } = tessera(['compare', anyOf, saved(ENDLESS), '-DLEAST=0', '--max-states', '50']);
    assert.deepEqual([status, /^Incomplete/.test(stdout)], [3, true]);
  });
});

test("flags and the API's options override the model's own", async () => {
  const source = '# tessera: preempt\ndef add(): heap.x += 1\ndef main():\n    heap.x = 0\n    sys_spawn(add); add()';
  const status = (...flags) => tessera(['-c', '--format', 'text', ...flags, '-'], { input: source }).status;
  assert.deepEqual(
    [status(), status('--no-preempt'), status('--memory', 'weak'), status('--crashes', '1')],
    [1, 0, 2, 2],
  );
  assert.deepEqual((await check(source, { preempt: false })).findings, []);
});

test('a recover() that no power loss can start is pointed out', () => {
  const input = 'def recover(): pass\ndef main(): pass';
  const warns = (...flags) => /never runs/.test(tessera(['-c', '--format', 'text', ...flags, '-'], { input }).stdout);
  assert.deepEqual([warns(), warns('--crashes', '1')], [true, false]);
});
