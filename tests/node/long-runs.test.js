// Runs that are too long to keep.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/lib/node.js';
import { among } from '../support.js';
import { MILLION } from './models.js';

test('a million rounds across threads end, with only the last steps', async () => {
  const { end, output, trace, startDropped } = await run(MILLION, { seed: 1 });
  assert.deepEqual([end, output, startDropped, trace[0]], ['final', '1000000\n', true, '...']);
  assert.ok(trace.length <= 201);
  const { status, stdout } = among({ 'a.py': MILLION })('a.py --format text');
  assert.equal(status, 0);
  assert.match(stdout, /Output: "1000000\\n"/);
});

test('a limit on steps keeps the start instead', async () => {
  const { end, trace } = await run(MILLION, { maxSteps: 50 });
  assert.deepEqual([end, trace.length, trace[0]], ['limit', 50, 'main']);
});
