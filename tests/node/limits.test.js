// Each limit in docs/limits.md, through the built WebAssembly, whose stack and memory are those that count.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { check, run, step } from '../../dist/lib/node.js';
import { ENDLESS } from './models.js';

const inMain = (...lines) => `def main():\n${lines.map((line) => `    ${line}\n`).join('')}`;
const nestedBlocks = (depth) => Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}if True:`);

describe('a model past a limit on its source does not start', () => {
  for (const [name, source, message] of [
    ['size', `${inMain('pass')}#${'x'.repeat(500_000)}`, /limit of 500 KB/],
    ['brackets', inMain(`${'('.repeat(20_000)}1${')'.repeat(20_000)}`), /nested deeper than the limit of 100/],
    ['unclosed brackets', inMain('['.repeat(100_000)), /nested deeper than the limit of 100/],
    ['blocks', inMain(...nestedBlocks(150), `${' '.repeat(150)}pass`), /nested deeper than the limit of 100/],
    ['a sum', inMain(`x = 1${' + 1'.repeat(100_000)}`), /limit of 500 operators/],
    ['prefix operators', inMain(`x = ${'-'.repeat(100_000)}1`), /limit of 500 operators/],
    ['attributes', inMain(`heap${'.x'.repeat(100_000)}`), /limit of 500 operators/],
    ['lambdas', inMain(`x = ${'lambda: '.repeat(50_000)}1`), /limit of 500 operators/],
    ['conditional expressions', inMain(`x = ${'1 if 1 else '.repeat(30_000)}1`), /limit of 500 operators/],
  ]) {
    test(name, () => assert.rejects(check(source), { name: 'ModelError', message }));
  }
});

describe('a model just within a limit works', () => {
  const fall = ['def fall(n): return n and 1 + fall(n - 1)', 'sys_write(fall(1900))'];
  for (const [name, source, output] of [
    ['brackets', inMain(`sys_write(${'('.repeat(95)}1${')'.repeat(95)})`), '1'],
    ['a sum', inMain(`sys_write(1${' + 1'.repeat(490)})`), '491'],
    ['a long chain of elif', inMain('if 0: pass', ...Array(5000).fill('elif 0: pass'), 'else: sys_write(1)'), '1'],
    ['a long chain of or', inMain(`sys_write(${'0 or '.repeat(20_000)}1)`), '1'],
    ['recursion', inMain(...fall), '1900'],
    [
      'nested tuples',
      inMain('x = ()', 'for _ in range(490): x = (x,)', 'sys_sched()', 'sys_write(len(repr(x)))'),
      '1472',
    ],
    [
      'a long linked list',
      inMain('x = None', 'for _ in range(10**5): x = [x]', 'sys_sched()', 'sys_write(len(x))'),
      '1',
    ],
    [
      'a long modular power',
      inMain('p = 2**4423 - 1', 'sys_write(pow(3, p, p), pow(-3, p, p) - p, pow(3, p, -p) + p, pow(3, -p, p) * 3 % p)'),
      '3 -3 3 1',
    ],
    ['a long computation', inMain('sys_write(sum(range(10**6)))'), '499999500000'],
  ]) {
    test(name, async () => {
      const { findings, outputs } = await check(source);
      assert.deepEqual([findings, outputs], [[], [output]]);
    });
  }
});

describe('a step past a limit is unsupported at its line, unless the program is to blame', () => {
  const deep = 'for _ in range(10**5): heap.x, heap.y = [heap.x], [heap.y]';
  for (const [name, lines, message, kind] of [
    ['call depth', ['main()'], /RecursionError/, 'exception'],
    ['nested tuples', ['x = ()', 'while True: x = (x,)'], /nested deeper than the limit/],
    ['comparing nested lists', ['heap.x = heap.y = 0', deep, 'heap.x == heap.y'], /nested deeper than the limit/],
    ['a string', ["'x' * 10**10"], /larger than the limit of 5000000 items/],
    ['a list', ['list(range(10**12))'], /larger than the limit of 5000000 items/],
    ['an integer', ['10**10**9'], /larger than the limit of 500000 bits/],
    ["an integer's digits", ['str(10**5000)'], /4300 digits/, 'exception'],
    ['live values', ['x = []', 'while True: x.append([0] * 10**6)'], /limit of 256 MB/],
    [
      'one state',
      ['x = [[10**15] * 10**6 for _ in range(6)]', 'sys_sched()'],
      /state is larger than the limit of 32 MB/,
    ],
    ['the console', ["while True: sys_write('x' * 10**6)"], /limit of 5 MB/],
    ['a fork bomb', ['while True: sys_fork()'], /limit of 1000 threads/],
    ['threads', ['while True: sys_spawn(main)'], /limit of 1000 threads/],
    ['choices', ['sys_choose(range(10**9))'], /limit of 1048576 choices/],
    ['a crash', ['for n in range(60): sys_bwrite(n, n)', 'sys_crash()'], /more than 20 buffered blocks/],
    ['instructions', ['n = 0', 'while True: n += 1'], /50000000 instructions/, 'runaway'],
  ]) {
    test(name, async () => {
      const { findings, unsupported, complete } = await check(inMain(...lines));
      assert.deepEqual(
        [complete, findings.map((finding) => finding.kind), unsupported.length],
        kind ? [true, [kind], 0] : [false, [], 1],
      );
      const [found] = kind ? findings : unsupported;
      assert.match(found.message, message);
      // A state that cannot be stored has no place of its own.
      if (name !== 'one state') assert.equal(found.line, lines.length + 1);
    });
  }

  test('no except hides it', async () => {
    const { unsupported } = await check(inMain("try: 'x' * 10**10", 'except BaseException: pass'));
    assert.match(unsupported[0].message, /larger than the limit/);
  });
});

describe('a model that is too large to check', () => {
  const source = `${inMain("if sys_choose([0, 1]): return sys_write('done')", 'count()')}${ENDLESS.replace('main', 'count')}`;

  for (const limit of [{ maxStates: 1000 }, { maxMemory: 8 }, { timeout: 0.05 }]) {
    test(`gives a partial result under ${Object.keys(limit)}`, async () => {
      const { complete, outputs, findings } = await check(source, limit);
      assert.deepEqual({ complete, outputs, findings }, { complete: false, outputs: ['done'], findings: [] });
    });
  }

  test('can still be run and stepped', async () => {
    const { end, trace } = await run(ENDLESS);
    assert.deepEqual([end, trace.length], ['limit', 10_000]);
    assert.deepEqual((await step(ENDLESS, trace)).heaps, [{ count: '10000' }]);
  });
});
