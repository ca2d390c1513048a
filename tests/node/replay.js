import assert from 'node:assert/strict';
import { check, step } from '../../dist/lib/node.js';

/** A finding's trace can be followed, a failure's ends in one, and a loop comes back to where it began. */
export async function assertReplays(source, { kind, trace, loopStart }, options) {
  const end = await step(source, trace, options);
  if (kind === 'assertion' || kind === 'runaway') assert.ok(end.error, `the ${kind} happens at the end of its trace`);
  if (kind === 'deadlock' || kind === 'livelock') assert.ok(end.threads.length > 0 && !end.error);
  if (loopStart !== undefined) assert.deepEqual(await step(source, trace.slice(0, loopStart), options), end);
}

/** A reduced search has the outputs and kinds of finding of this complete one. */
export async function assertReductionAgrees(source, full, options) {
  const reduced = await check(source, { ...options, reduce: true });
  const essence = ({ complete, outputs, findings }) => [complete, outputs, new Set(findings.map(({ kind }) => kind))];
  assert.deepEqual(essence(reduced), essence(full));
  for (const finding of reduced.findings) await assertReplays(source, finding, options);
}
