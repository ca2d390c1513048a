// A limit on time, in each way of running. Uncut, these would end as unsupported, so no test needs to time them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, run } from '../../dist/lib/node.js';
import { tessera } from '../support.js';

const on = (input, flags) => tessera([...flags.split(' '), '-'], { input });

const SLOW = 'def slow():\n    x, y = [1], [1]\n    for _ in range(100): x, y = [x, x], [y, y]\n    return x == y\n';
const INPUTS = "x, y = sys_symbolic('x', 2, 2**64), sys_symbolic('y', 2, 2**64)";

for (const [place, source] of [
  ['one comparison', `${SLOW}def main(): slow()\n`],
  ['the top level', `${SLOW}slow()\ndef main(): pass\n`],
  ['a property', `${SLOW}def main(): pass\n@invariant\ndef p(): return slow()\n`],
  ['the solver', `def main():\n    ${INPUTS}\n    assert x * y != (2**61 - 1) * (2**59 - 55)\n`],
]) {
  for (const [way, expected] of [
    ['--check', 3],
    ['--reduce', 3],
    ['--run', 0],
    ['--sample 9', 0],
  ]) {
    test(`--timeout cuts ${place} under ${way}`, () => {
      const { status, stdout, stderr } = on(source, `${way} --timeout 0.2 --format summary`);
      const { complete, findings, unsupported } = JSON.parse(stdout);
      assert.deepEqual([status, complete, findings, unsupported], [expected, false, [], []]);
      assert.match(stderr, /time/);
    });
  }
}

test("one call's timeout is not another's", async () => {
  const [cut, whole] = await Promise.all([
    run(`${SLOW}def main(): slow()\n`, { timeout: 0.05 }),
    check('def main(): print(sum(range(10**5)))\n'),
  ]);
  assert.deepEqual([cut.end, cut.unsupported, whole.outputs], ['limit', [], ['4999950000\n']]);
});

test('the outputs of a program that prints for ever are capped by size', () => {
  const source = "def main():\n    while sys_choose([1, 0]): print('x' * 99)\n";
  const { outputs, output_count } = JSON.parse(on(source, '--check --max-states 100000 --format summary').stdout);
  assert.deepEqual([outputs.length, output_count > 30_000], [447, true]);
  assert.match(on(source, '--check --max-states 100000 --format text').stdout, /\n {2}and 33,\d{3} others\n/);
});
