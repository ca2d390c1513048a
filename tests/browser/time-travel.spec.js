import { ENDLESS, examples, expect, test } from './playground.js';

const COUNTER = `def bump(box):
    box.append(len(box))
    sys_sched()
    return len(box)

def main():
    heap.box = mine = []
    heap.count = 0
    for _ in range(3):
        size = bump(mine)
        heap.count = size
        sys_write(size)
`;

const runningLine = (page) => page.locator('.cm-line.running');

test('the scrubber follows the pointer and the keys, and plays', { tag: '@firefox' }, async ({ app, page }) => {
  await app.press('Show me');
  await app.expectStep(7, 7);
  await page.locator('.segment').nth(3).click();
  await app.expectStep(4, 7);
  for (const [key, position] of [
    ['ArrowLeft', 3],
    ['ArrowRight', 4],
    ['End', 7],
    ['Home', 0],
  ]) {
    await page.keyboard.press(key);
    await app.expectStep(position, 7);
  }
  await app.press('Play');
  await app.expectStep(7, 7);
  await expect(app.button('Play')).toBeVisible();
});

test('each thread is marked at its line, and a step shows what it changed', async ({ app, page }) => {
  await app.choose('main', 'spawn t2', 'spawn t3', 't2', 't3');
  await expect(page.locator('.chips')).toHaveText(['t2t3']);
  await expect(runningLine(page)).toContainText('sys_sched()');
  await app.choose('t2');
  await expect(app.inspector.locator('.heap del')).toHaveText('0');
  await expect(app.inspector.locator('.heap mark')).toHaveText('1');
});

test('another choice branches, and the old branch can be returned to', async ({ app, page }) => {
  await app.choose('main', 'spawn t2', 'spawn t3', 't2', 't3', 't2', 't3');
  await page.locator('.segment').nth(3).click();
  await app.expectStep(4, 7);
  await app.choose('t2');
  await app.expectStep(5, 5);
  await app.press('Branches (1)');
  await page.getByRole('button', { name: '7 steps, parting at step 5' }).click();
  await app.expectStep(7, 7);
  await expect(app.button('Branches (1)')).toBeVisible();
});

test('the inspector shows call stacks, shared objects, processes and the disk', async ({ app }) => {
  await app.load(COUNTER, 'ok');
  await app.choose('main');
  await expect(app.inspector.locator('.thread')).toHaveText(/bump, line 3.*box = .*called from\s+main, line 10/s);
  const badges = await app.inspector.locator('.shared').allTextContents();
  expect(badges).toEqual([badges[0], badges[0], badges[0]]);

  await app.load(
    "def main():\n    sys_bwrite('a', 1)\n    sys_sync()\n    sys_bwrite('b', 2)\n    sys_fork()\n    sys_sched()\n",
    'ok',
  );
  await app.choose('bwrite', 'sync', 'bwrite', 'fork');
  await expect(app.inspector.locator('.persisted')).toContainText(/a'? = 1/);
  await expect(app.inspector.locator('.buffered')).toContainText(/b'? = 2/);
  await expect(app.inspector.getByRole('region', { name: 'Process 1002' })).toContainText('t2');
});

test('a step can be taken line by line, both ways', { tag: '@firefox' }, async ({ app, page }) => {
  await app.load(COUNTER, 'ok');
  for (const code of ['heap.box = mine', 'heap.count = 0', 'for _ in']) {
    await app.press('Next line');
    await expect(runningLine(page)).toContainText(code);
  }
  await expect(app.inspector).toContainText('count = 0');
  await app.press('Previous line');
  await expect(runningLine(page)).toContainText('heap.count = 0');
  await expect(app.inspector).not.toContainText('count');
  await app.press('Finish the step');
  await app.expectStep(1, 1);
});

test('breakpoints stop forwards and backwards', async ({ app, page }) => {
  await app.load(COUNTER, 'ok');
  await page.locator('.cm-lineNumbers').getByText('11', { exact: true }).click();
  await expect(page.locator('.breakpoint')).toHaveCount(1);
  const size = app.inspector.getByRole('button', { name: /^size/ });
  for (const [direction, value] of [
    ['On', 1],
    ['On', 2],
    ['On', 3],
    ['Back', 2],
  ]) {
    await app.press(`${direction} to a breakpoint or a change in a watch`);
    await expect(size).toHaveText(new RegExp(`${value}$`));
    await expect(runningLine(page)).toContainText('heap.count = size');
  }
});

test('a watch shows its value, and stops where it changes', async ({ app, page }) => {
  await app.load(COUNTER, 'ok');
  await app.choose('main');
  for (const watch of ['heap.count >= 2', 'not python(']) {
    await page.getByLabel('Add an expression').fill(watch);
    await page.keyboard.press('Enter');
  }
  const watch = page.locator('tessera-watches li').first();
  await expect(watch).toContainText('→ False');
  await app.press('On to a breakpoint or a change in a watch');
  await app.expectStep(4);
  await expect(watch).toContainText('→ True');
  await app.press('Run one');
  await app.expectStep(7, 7);
  await app.press('Back to a breakpoint or a change in a watch');
  await app.expectStep(3, 7);
});

test('a value leads to the step that last wrote it', async ({ app }) => {
  await app.load('def main():\n    sys_sched()\n    heap.x = 5\n    for i in range(4):\n        sys_write(i)\n', 'ok');
  await app.press('Run one');
  await app.expectStep(6, 6);
  await app.inspector.getByRole('button', { name: 'x = 5' }).click();
  await app.expectStep(2, 6);
});

test('an edit marks the results stale, and a small model is checked again', async ({ app, page }) => {
  await app.press('Options');
  await page.getByLabel('Check small models as I type').uncheck();
  await page.keyboard.press('Escape');
  await app.load('def main():\n    sys_write(1)\n', 'stale');
  await expect(app.banner).toContainText('These results are for the old one');
  await app.press('Options');
  await page.getByLabel('Check small models as I type').check();
  await page.keyboard.press('Escape');
  await app.load('def main():\n    sys_write(2)\n', 'ok');
});

test('a trace that no longer fits names the step that differs', async ({ app }) => {
  await app.choose('main', 'spawn t2');
  await app.load('def main():\n    sys_write(1)\n', 'ok');
  await expect(app.notice).toContainText('step 2, “spawn”');
  await app.expectStep(1, 1);
});

test('the timeline has a lane for each thread, what each step wrote, and arrows', { tag: '@firefox' }, async ({
  app,
  page,
}) => {
  await app.choose('main', 'spawn t2', 'spawn t3', 't2', 't3', 't2', 't3');
  await app.tab('Timeline');
  await expect(page.locator('.lane-name')).toHaveText(['t1 main', 't2 add', 't3 add']);
  await expect(page.locator('.birth')).toHaveCount(2);
  const rows = page.locator('.step');
  await expect(rows.nth(3)).toContainText('L7 heap.total = seen + 1');
  await expect(rows.nth(3)).toContainText('heap.total: 0 → 1');
  // The lost update itself: a write that changes nothing.
  await expect(rows.nth(4)).toContainText('heap.total: 1 → 1');
  await rows
    .nth(1)
    .locator('.card')
    .click({ position: { x: 4, y: 4 } });
  await app.expectStep(4, 7);
});

test('a long trace draws only what is near the current step', async ({ app, page }) => {
  await app.load(ENDLESS, 'incomplete');
  await app.press('Run one');
  await expect(app.currentNode).toContainText('n=10000');
  await app.tab('Timeline');
  await expect(page.locator('.step.current')).toContainText('n = 10000');
  await expect(page.locator('.step.current')).toBeInViewport();
  expect(await page.locator('.step').count()).toBeLessThan(100);
});

test('the profile covers the graph and the trace', async ({ app, page }) => {
  await app.load(`${COUNTER}    if heap.count > 9:\n        sys_write('never')\n`, 'ok');
  await app.press('Run one');
  await app.tab('Profile');
  await expect(page.locator('tessera-graph-profile')).toContainText('No path reaches line 14.');
  await expect(page.getByRole('row', { name: 'heap.count' }).first()).toHaveText(/heap.count\s+4/);
  await app.press('This trace');
  await expect(page.getByRole('table', { name: 'Call tree' }).getByRole('row', { name: 'bump' })).toHaveText(
    /bump\s+3\s/,
  );
  const log = page.getByRole('table', { name: 'Calls and system calls' });
  await expect(log.getByRole('row', { name: 'bump([0])' })).toHaveText(/bump\(\[0\]\)\s+2/);
  await log.getByRole('row', { name: 'sys_write("2")' }).getByRole('button').click();
  await app.expectStep('[45]');
});

test('after a choice from a menu with the mouse, → takes a step', { tag: '@firefox' }, async ({ app, page }) => {
  await app.pick(examples[3].title.en);
  await page.keyboard.press('ArrowRight');
  await app.expectStep(1);
});

test('a watch in a fork model stops at writes, and says whose heap it shows', async ({ app, page }) => {
  await app.load(
    'def main():\n    heap.x = 0\n    if sys_fork() == 0:\n        heap.x = 1\n    for _ in range(3):\n        sys_sched()\n    heap.x += 5\n    sys_sched()\n',
    'ok',
  );
  await app.choose('main', 'fork');
  await app.choose('t2');
  await page.getByLabel('Add an expression').fill('heap.x');
  await page.keyboard.press('Enter');
  const watch = page.locator('tessera-watches li');
  await expect(watch).toContainText('→ 1 in process 1002');
  await app.press('On to a breakpoint or a change in a watch');
  await expect(watch).toContainText(/→ (5 in process 1001|6 in process 1002)/);
});
