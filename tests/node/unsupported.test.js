// What Tessera lacks, in each format of the command line and in the API.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { check, run, step } from '../../dist/lib/node.js';
import { tessera } from '../support.js';

const on = (input, flags) => tessera([...flags.split(' '), '-'], { input });

const IN_A_STEP = 'import ctypes\ndef main():\n    ctypes.c_int(1)\n';
const AT_THE_TOP = 'import ctypes\n\nX = ctypes.c_int(1)\ndef main(): pass\n';
const IN_SYNTAX = 'def main():\n    pass\nX = 2j\n';

for (const [place, source, trace] of [
  ['in a step', IN_A_STEP, ['main']],
  ['at the top level', AT_THE_TOP, []],
  ['in the syntax', IN_SYNTAX, []],
]) {
  describe(`something unsupported ${place}`, () => {
    for (const way of ['--check', '--reduce', '--run', '--sample 3']) {
      test(`is no finding of ${way}`, () => {
        const { status, stdout } = on(source, `${way} --format summary`);
        const { complete, findings, unsupported } = JSON.parse(stdout);
        assert.deepEqual([status, complete, findings], [3, false, []]);
        assert.deepEqual(unsupported, [{ line: 3, message: unsupported[0].message, trace }]);
        const text = on(source, `${way} --format text`);
        assert.equal(text.status, 3);
        assert.ok(text.stdout.includes(`unsupported at line 3: ${unsupported[0].message}`));
        assert.doesNotMatch(text.stdout, /No problems|Found|Error/);
      });
    }

    test('goes to standard error beside a graph', () => {
      const { status, stdout, stderr } = on(source, '--check');
      assert.equal(status, 3);
      assert.match(stderr, /unsupported at line 3/);
      const marks = JSON.parse(stdout).vertices.map((vertex) =>
        ['error', 'unsupported'].filter((key) => key in vertex),
      );
      assert.deepEqual(marks, trace.length > 0 ? [[], ['unsupported']] : []);
    });

    test('is listed by the API', async () => {
      const [checked, ran] = [await check(source), await run(source)];
      assert.deepEqual([checked.complete, checked.findings, checked.unsupported[0].line], [false, [], 3]);
      assert.deepEqual([ran.end, ran.findings, ran.unsupported], ['unsupported', [], checked.unsupported]);
    });
  });
}

test('a step to it has no error', async () => {
  const { choices, error, unsupported } = await step(IN_A_STEP, ['main']);
  assert.deepEqual([choices, error], [[], undefined]);
  assert.match(unsupported, /ctypes.*plain numbers and lists/);
});

test('a real finding beside it gives status 1', () => {
  const { status, stdout } = on(
    'def main():\n    assert sys_choose([0, 1])\n    chr(0xd800)\n',
    '--check --format summary',
  );
  const { complete, findings, unsupported } = JSON.parse(stdout);
  assert.deepEqual([status, complete, findings[0].line, unsupported[0].line], [1, false, 2, 3]);
});

test('it comes with what to write instead', async () => {
  for (const [statement, advice] of [
    ['import subprocess; subprocess.run', /child of os\.fork/],
    ['import socket; socket.socket', /stand for the connection/],
    ['import numpy; numpy.zeros', /plain numbers/],
    ['print("\\N{DIGIT ONE}")', /Type the character itself/],
    ['sys_choose(range(10**9))', /fewer values/],
    ['while True: sys_spawn(main)', /Start fewer/],
    ["while True: print('x' * 10**6)", /Print less/],
    ['[sys_bwrite(n, n) for n in range(21)]; sys_crash()', /fewer blocks/],
    ["x = sys_symbolic('x', 0, 2**4000); assert x * x != 2", /Narrow the ranges/],
    ["'x' * 10**10", /smaller data/],
  ]) {
    const { unsupported } = await check(`def main():\n    ${statement}\n`);
    assert.match(unsupported[0].message, advice);
  }
});

test('the summary gives the options in force', () => {
  const source = "# tessera: memory=tso racy=flag\ndef main():\n    sys_symbolic('x', 0, 9)\n";
  const options = {
    preempt: true,
    memory: 'tso',
    fairness: 'weak',
    crashes: 0,
    spurious: false,
    racy: ['flag'],
    inputs: { x: '4' },
  };
  for (const way of ['--check', '--run', '--sample 1']) {
    assert.deepEqual(JSON.parse(on(source, `${way} --preempt --input x=4 --format summary`).stdout).options, options);
  }
});
