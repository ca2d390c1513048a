// Reductions, symbolic inputs and sampling, on the command line and in the API.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, step } from '../../dist/lib/node.js';
import { root, tessera } from '../support.js';

const model = (name) => join(root, 'tests/bench/models', `${name}.py`);
const summary = (...args) => {
  const { stdout, status } = tessera([...args, '--format', 'summary']);
  return { status, ...JSON.parse(stdout) };
};

test('--reduce checks a smaller graph, names its reductions, and exports it', () => {
  const args = [model('lost-total'), '-DN=2', '-DT=3', '-DLEAST=3'];
  const [full, small] = [summary('--check', ...args), summary('--check', '--reduce', ...args)];
  assert.deepEqual([small.status, small.complete, small.findings[0].message], [1, true, full.findings[0].message]);
  assert.ok(small.states * 20 < full.states && small.reductions.includes('symmetry') && !full.reductions);
  const { vertices, edges } = JSON.parse(tessera(['--reduce', ...args]).stdout);
  const choices = new Map(vertices.map((vertex) => [vertex.hashcode, vertex.choices]));
  assert.deepEqual([choices.size, edges.length], [small.states, small.edges]);
  assert.ok(edges.every(([from, , label]) => choices.get(from).includes(label)));
});

test('a reduced search that meets a limit is incomplete', () => {
  const { status, complete } = summary(
    '--reduce',
    model('lost-total'),
    '-DN=3',
    '-DT=4',
    '-DLEAST=2',
    '--max-states',
    '5000',
  );
  assert.deepEqual([status, complete], [3, false]);
});

test("a symbolic finding's trace replays with its values, and not with others", async () => {
  const source = readFileSync(model('symbolic-equation'), 'utf8');
  const [{ trace, inputs }] = (await check(source)).findings;
  assert.equal((BigInt(inputs.x) * 3n + 7n) % 2n ** 32n, 1001n);
  assert.match((await step(source, trace, { inputs })).error, /AssertionError/);
  await assert.rejects(step(source, trace, { inputs: { x: '5' } }), RangeError);
  assert.equal(summary('--check', model('symbolic-equation'), '--input', `x=${inputs.x}`).status, 1);
  assert.match(
    summary('--check', model('symbolic-equation'), '--input', 'x=-1').findings[0].message,
    /outside its range/,
  );
});

test('a value for an input that the model does not have is refused', () => {
  const { status, stderr } = tessera(['--check', model('symbolic-equation'), '--input', 'y=5']);
  assert.equal(status, 2);
  assert.match(stderr, /no symbolic input y/);
});

test('a query that is too hard gives the status of an incomplete check', () => {
  const input = "def main():\n    x = sys_symbolic('x', 0, 2**4000)\n    assert x * x != 12345\n";
  const { status, stdout } = tessera(['--check', '-', '--format', 'text'], { input });
  assert.equal(status, 3);
  assert.match(stdout, /^Incomplete: .*\n {2}unsupported at line 3: .* too hard/);
});

test('--sample gives findings and a histogram, repeats with a seed, and is never complete', () => {
  const args = ['--sample', '300', '--seed', '7', join(root, 'examples/6-tools/explosion.py')];
  const { status, complete, runs, histogram } = summary(...args);
  assert.deepEqual([status, complete, runs], [0, false, 300]);
  assert.deepEqual(histogram.map(({ output }) => output).sort(), ['1', '2']);
  assert.equal(histogram[0].runs + histogram[1].runs, 300);
  assert.deepEqual(summary(...args).histogram, histogram);
  assert.match(tessera(args).stdout, /not exhaustive/);
  assert.equal(summary('--sample', '50', '--seed', '1', join(root, 'examples/6-tools/sampling.py')).status, 1);
});

test('flags that do not go together are refused', () => {
  for (const flags of [
    ['--sample', '0'],
    ['--sample', '5', '--reduce'],
    ['--run', '--reduce'],
    ['--sample', '5', '--format', 'json'],
    ['--input', 'x'],
  ]) {
    assert.equal(tessera([...flags, model('symbolic-equation')]).status, 2, flags.join(' '));
  }
});
