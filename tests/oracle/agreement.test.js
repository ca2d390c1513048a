import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { compare } from './compare.js';
import { startPython } from './python.js';
import { seeds } from './seeds.js';

const python = startPython();
after(python.close);

test('Tessera finds what CPython does with generated scripts, and no more', async (context) => {
  const chosen = seeds(50);
  const failed = [];
  const counts = { enumerated: 0, runs: 0, excused: 0 };
  for (const seed of chosen) {
    const { disagreements, outcomes, rules } = await compare(python, await python.generate(seed));
    counts.enumerated += outcomes.complete;
    counts.runs += outcomes.runs;
    counts.excused += rules.length > 0;
    if (disagreements.length === 0) continue;
    failed.push(seed);
    // At once, since a long run may be interrupted.
    console.log(`seed ${seed}, ${disagreements[0]}`);
  }
  context.diagnostic(
    `${chosen.length} scripts in ${counts.runs} runs. ${counts.enumerated} were enumerated to the end, ` +
      `and ${counts.excused} of those needed a documented difference.`,
  );
  assert.deepEqual(failed, [], `To cut the first down: node tests/oracle/shrink.js ${failed[0]}`);
  // Only a complete enumeration can show that Tessera invents something.
  if (chosen.length >= 50) assert.ok(counts.enumerated >= 0.8 * chosen.length, 'The scripts have grown too large.');
});
