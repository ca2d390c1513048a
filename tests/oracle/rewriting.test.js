import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { check } from '../../dist/lib/node.js';
import { root } from '../support.js';
import { startPython } from './python.js';
import { seeds } from './seeds.js';

const python = startPython();
after(python.close);

/** All of a result that neither a line number nor a name is part of. */
async function essence(source, reduce) {
  const { states, edges, complete, outputs, findings, unsupported = [] } = await check(source, { reduce });
  const kinds = findings.map(({ kind }) => kind).sort();
  return { states, edges, complete, outputs, kinds, unsupported: unsupported.length };
}

/** What each rewrite changes, in the full and in the reduced search. */
async function changesByRewriting(source, seed) {
  const variants = await python.variants(source, seed);
  const changes = [];
  for (const reduce of [false, true]) {
    const expected = await essence(source, reduce);
    for (const [rewrite, variant] of Object.entries(variants)) {
      const actual = await essence(variant, reduce);
      const keys = Object.keys(expected).filter((key) => JSON.stringify(actual[key]) !== JSON.stringify(expected[key]));
      if (keys.length > 0) changes.push(`${rewrite} change ${keys.join(', ')}${reduce ? ' with reduce' : ''}`);
    }
  }
  return changes;
}

test('the rewrites change the text, and not what CPython does', async () => {
  for (let seed = 1; seed <= 5; seed++) {
    const source = await python.generate(seed);
    const { outputs } = await python.enumerate(source, { searched: 20, random: 0 });
    for (const [rewrite, variant] of Object.entries(await python.variants(source, seed))) {
      assert.notEqual(variant, source, rewrite);
      assert.deepEqual((await python.enumerate(variant, { searched: 20, random: 0 })).outputs, outputs, variant);
    }
  }
});

test('comments, docstrings and names change nothing in generated scripts', async () => {
  const failed = [];
  for (const seed of seeds(15)) {
    const changes = await changesByRewriting(await python.generate(seed), seed);
    if (changes.length > 0) failed.push(`seed ${seed}: ${changes.join('; ')}`);
  }
  assert.deepEqual(failed, []);
});

const folder = join(root, 'examples');
// A solution or a judge is a fragment of its example.
const names = readdirSync(folder, { recursive: true }).filter((name) => /^[^.]+\.py$/.test(name));
assert.ok(names.length > 0);

for (const name of names) {
  test(`comments, docstrings and names change nothing in ${name}`, async () => {
    assert.deepEqual(await changesByRewriting(readFileSync(join(folder, name), 'utf8'), 0), []);
  });
}
