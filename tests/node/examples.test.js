import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, run } from '../../dist/lib/node.js';
import { root } from '../support.js';
import { assertReductionAgrees, assertReplays } from './replay.js';

const folder = join(root, 'examples');
const names = readdirSync(folder, { recursive: true }).filter((name) => /^[^.]+\.(py|c)$/.test(name));
assert.ok(names.length > 0);

for (const name of names) {
  test(`${name} checks to the end without an exception, and its runs stay inside its graph`, async () => {
    const source = readFileSync(join(folder, name), 'utf8');
    const { complete, outputs, findings } = await check(source);
    assert.ok(complete);
    await assertReductionAgrees(source, { complete, outputs, findings });
    for (const finding of findings) {
      assert.notEqual(finding.kind, 'exception', finding.message);
      await assertReplays(source, finding);
    }
    for (let seed = 0; seed < 10; seed++) {
      const { end, output } = await run(source, { seed, maxSteps: 500 });
      if (end === 'final') assert.ok(outputs.includes(output), `seed ${seed} printed ${output}`);
    }
  });
}
