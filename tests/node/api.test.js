import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, ModelError, run, step } from '../../dist/lib/node.js';
import { DIGITS, ENDLESS, FAILING, LOST_UPDATE, STARVING } from './models.js';
import { assertReplays } from './replay.js';

test('check takes parameters and limits', async () => {
  assert.equal((await check(DIGITS, { define: { N: 2 } })).outputCount, 100);
  const { complete, findings } = await check(ENDLESS, { maxStates: 20 });
  assert.deepEqual([complete, findings], [false, []]);
});

test('a long check lets timers run', async () => {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  await check(ENDLESS, { timeout: 0.3 });
  clearInterval(timer);
  assert.ok(ticks > 0);
});

test("step follows a finding's trace", async () => {
  const [{ trace }] = (await check(LOST_UPDATE)).findings;
  const end = { choices: [], output: '', threads: [], heaps: [{ total: '1' }], persisted: {}, buffered: {} };
  assert.deepEqual(await step(LOST_UPDATE, trace), end);
  await assertReplays(STARVING, (await check(STARVING)).findings[0]);
});

test('step lists choices and threads, and shows a failure', async () => {
  assert.deepEqual((await step(FAILING, [])).choices, ['main']);
  const { choices, threads } = await step(FAILING, ['main']);
  assert.deepEqual(choices, ['choose 1', 'choose 0']);
  assert.deepEqual(threads, [{ name: 't1', function: 'main', line: 2, locals: {}, process: 0 }]);
  assert.match((await step(FAILING, ['main', 'choose 0'])).error, /AssertionError: x is zero/);
});

test("a run's seed and trace both lead to its output", async () => {
  const options = { define: { N: 8 } };
  const first = await run(DIGITS, options);
  assert.deepEqual(await run(DIGITS, { ...options, seed: first.seed }), first);
  assert.equal((await step(DIGITS, first.trace, options)).output, first.output);
  assert.equal((await run(ENDLESS, { maxSteps: 5 })).end, 'limit');
});

test('bad input is rejected by name', async () => {
  await assert.rejects(check('def main(:\n'), (error) => error instanceof ModelError && error.line === 1);
  await assert.rejects(step(FAILING, ['main', 'choose 2']), /Step 2 of the trace, "choose 2", is not a choice/);
  await assert.rejects(check(FAILING, { maxStates: -1 }), /maxStates/);
  await assert.rejects(check(DIGITS, { define: { N: true } }), /define\.N/);
  await assert.rejects(run(FAILING, { seed: 0.5 }), /seed/);
  await assert.rejects(run(Buffer.from(FAILING)), /string/);
});
