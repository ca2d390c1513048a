// The models in the manual work as they are printed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check } from '../../dist/lib/node.js';
import { REFERENCE } from '../../scripts/course/markdown.js';
import { root } from '../support.js';

const blocks = (page) =>
  [...readFileSync(join(root, 'docs', page), 'utf8').matchAll(/```python\n(.*?)```/gs)].map((it) => it[1]);

for (const source of ['system.md', 'scaling.md'].flatMap(blocks).filter((block) => block.includes('def '))) {
  test(
    source.split('\n').find((line) => line.startsWith('def ')),
    async () => {
      const { complete, findings, outputs } = await check(source);
      assert.deepEqual([complete, findings], [true, []]);
      for (const [, printed] of source.matchAll(/print\(.*\) +# (.*)/g))
        assert.ok(outputs.at(-1).includes(printed), outputs.at(-1));
    },
  );
}

test('the counter that is not linearizable', async () => {
  const { findings } = await check(blocks('models.md').find((block) => block.includes('linearizable(')));
  assert.deepEqual(new Set(findings.map(({ kind }) => kind)), new Set(['linearizability']));
});

test('the Chinese reference has the same code', () => {
  const code = (page) => blocks(page).map((block) => block.replace(/ {2}# .*/g, ''));
  for (const page of REFERENCE) assert.deepEqual(code(`zh/${page}.md`), code(`${page}.md`));
});
