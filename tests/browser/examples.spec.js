import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support.js';
import { examples, expect, test } from './playground.js';

/** What each example shows as it stands, and with the parameter that its comment speaks of. */
const LESSONS = {
  'hello-fork': { verdict: 'ok', outputs: ['child\nparent of 1002\n', 'parent of 1002\nchild\n'] },
  'fork-buffer': {
    verdict: 'ok',
    outputs: ['********'],
    flip: ['BUFFERED', 'False'],
    flipped: { verdict: 'ok', outputs: ['******'] },
  },
  tocttou: { verdict: 'findings', says: 'passwd_is_safe can be broken' },
  'lost-update': { verdict: 'findings', says: 'nothing_lost can fail' },
  peterson: { verdict: 'never-finishes', says: 'one_at_a_time, first_gets_in, second_gets_in hold' },
  'spin-lock': { verdict: 'findings', says: 't3 can starve' },
  'condition-variable': {
    verdict: 'findings',
    says: 'no item left',
    flip: ['RECHECK', 'True'],
    flipped: { verdict: 'ok' },
  },
  philosophers: { verdict: 'findings', says: 'Deadlock', flip: ['ORDERED', 'True'], flipped: { verdict: 'ok' } },
  'torn-append': { verdict: 'findings', outputs: ['block is free and in use', 'garbage', 'hello', 'leak', 'old file'] },
  'xv6-log': {
    verdict: 'ok',
    outputs: ['None None', 'new new'],
    flip: ['BARRIER', 'False'],
    flipped: { verdict: 'findings' },
  },
};

test('every example file is in the picker', () => {
  const files = readdirSync(join(root, 'examples')).filter((name) => name.endsWith('.py'));
  expect(examples.map(({ id }) => `${id}.py`).sort()).toEqual(files.sort());
});

for (const { id, title } of examples) {
  test(`example: ${title.en}`, async ({ app }) => {
    const shows = async ({ verdict, says, outputs }) => {
      await app.expectVerdict(verdict);
      if (says) await expect(app.banner).toContainText(says);
      if (outputs) await expect.poll(() => app.outputs.locator('pre').allTextContents()).toEqual(outputs);
    };
    const lesson = LESSONS[id];
    await app.pick(title.en);
    await expect(app.currentNode).toBeInViewport();
    await app.tab('Outputs');
    await shows(lesson);
    if (!lesson.flip) return;
    await app.parameter(lesson.flip[0]).fill(lesson.flip[1]);
    await shows(lesson.flipped);
  });
}
