import { ENDLESS, example, expect, test } from './playground.js';

const GREETERS = `def greet(name):
    sys_write(name)
    sys_sched()
    sys_write('!')

def main():
    for name in 'ABCD':
        sys_spawn(greet, name)
`;

test('the first load has a small model checked and drawn whole', async ({ app, page }) => {
  await expect(app.banner).toContainText('nothing_lost can fail: a run ends with heap.total = 1');
  await expect(app.banner).toContainText('Every path was checked');
  await expect(page.locator('.node.first.current')).toHaveCount(1);
  await expect(page.locator('.node.final').filter({ hasText: 'total=2' })).not.toHaveCount(0);
  await expect(page.locator('.node .more')).toHaveCount(0);
});

test('a pasted model is checked, read, stepped through and expanded', { tag: '@firefox' }, async ({ app, page }) => {
  await app.paste(GREETERS);
  await app.press('Check all paths');
  await app.expectVerdict('ok');
  await app.tab('Outputs');
  // 4! orders of the names, times the 14 ways to close four brackets.
  await expect(page.locator('tessera-outputs')).toContainText('336 distinct');
  await expect(app.outputs.first()).toContainText('A!B!C!D!');

  await app.tab('Graph');
  await app.choose('main', 'spawn t2', 'spawn t3', 'spawn t4', 'spawn t5', 't3', "write 'B'");
  await expect(app.inspector.locator('.console')).toHaveText('B');
  await expect(app.currentNode).toContainText("» 'B'");
  await app.press('Fit to view');
  const before = await app.nodes.count();
  await page
    .getByRole('button', { name: /^Show \d+ choice/ })
    .first()
    .dispatchEvent('click');
  await expect.poll(() => app.nodes.count()).toBeGreaterThan(before);
});

test('Show me loads the trace, and the step that sealed the outcome can be seen', { tag: '@firefox' }, async ({
  app,
  page,
}) => {
  await app.press('Show me');
  await app.expectStep(7, 7);
  await expect(app.currentNode).toHaveClass(/final/);
  await expect(app.currentNode).toContainText('total=1');
  await app.press('Step back');
  await app.press('Step back');
  await expect(app.currentNode).toHaveClass(/doomed/);
  await expect(page.locator('tessera-choices')).toContainText('Every path from here fails');
  await app.press('Step back');
  await app.expectStep(4, 7);
  await expect(app.currentNode).not.toHaveClass(/doomed/);
});

test('a deadlock names who waits for what, and an edit mends it', async ({ app }) => {
  await app.pick('Dining philosophers');
  await expect(app.banner).toContainText('Deadlock: t2, t3, and t4 can be stuck for ever');
  await expect(app.banner).toContainText('waiting on heap.taken = [1, 1, 1]');
  await app.press('Show me');
  await expect(app.currentNode).toHaveClass(/stuck/);
  await app.load(example('philosophers').replace('return left, right', 'return sorted([left, right])'), 'ok');
});

test('starvation marks its loop in the scrubber, the graph and the timeline', async ({ app, page }) => {
  await app.pick('A spin lock that starves');
  await expect(app.banner).toContainText('b_gets_in can stay false for ever');
  await app.press('Show me');
  await expect(page.locator('.lasso')).toContainText('repeat');
  await expect(page.locator('.link.loop')).not.toHaveCount(0);
  const looping = await page.locator('.segment.loop').count();
  expect(looping).toBeGreaterThan(1);
  await app.tab('Timeline');
  await expect(page.locator('.step.loop')).toHaveCount(looping);
});

test('a model that never finishes says what was not checked', async ({ app }) => {
  await app.load(
    'def main():\n    heap.on = False\n    while True:\n        heap.on = not heap.on\n        sys_sched()\n',
    'never-finishes',
  );
  await expect(app.banner).toContainText('Progress was not checked');
});

test('a reachable property offers its witness', async ({ app }) => {
  await app.load(
    'def main():\n    heap.x = sys_choose([1, 2])\n\n@reachable\ndef two():\n    return heap.x == 2\n',
    'ok',
  );
  await expect(app.banner).toContainText('two can be reached');
  await app.press('Show me');
  await expect(app.inspector).toContainText('x = 2');
});

test('outputs have probabilities, a search, final values and a trace', { tag: '@firefox' }, async ({ app, page }) => {
  await app.load(
    `def main():
    heap.die = sys_choose([1, 2, 3, 4])
    while heap.die == 4:
        sys_sched()
    sys_write('one' if heap.die == 1 else 'more')
`,
    'findings',
  );
  await app.tab('Outputs');
  await expect(app.outputs).toHaveText([/more\s+50%/, /one\s+25%/]);
  await expect(page.locator('tfoot')).toHaveText(/Never finishes\s*25%/);
  await page.getByLabel('Search the rows').fill('on');
  await expect(app.outputs).toHaveText([/one/]);
  await page.getByLabel('Search the rows').fill('');

  const expression = page.getByLabel('Final value of an expression');
  await expression.fill('heap.die +');
  await expression.press('Enter');
  await expect(page.getByRole('alert')).not.toBeEmpty();
  await expression.fill('heap.die * 10');
  await expression.press('Enter');
  await expect(app.outputs).toHaveText([/10\s+25%/, /20\s+25%/, /30\s+25%/]);
  await app.outputs.last().getByRole('button').click();
  await expect(app.inspector).toContainText('die = 3');
});

test('Find a state counts the matches and goes to the nearest', async ({ app, page }) => {
  await app.press('Find a state');
  await page.keyboard.type('heap.total == 2');
  await page.keyboard.press('Enter');
  await expect(page.locator('tessera-find')).toContainText('2 states match');
  await app.press('Show the nearest');
  await expect(app.currentNode).toContainText('total=2');
});

test('a limit gives an incomplete verdict, and Keep going goes on', async ({ app, page }) => {
  await app.setOption('Most states', '300');
  await app.load(GREETERS, 'incomplete');
  await expect(app.banner).not.toContainText('No problems');
  await app.setOption('Most states', '');
  await app.press('Keep going');
  await app.expectVerdict('ok');
  await app.tab('Outputs');
  await expect(page.locator('tessera-outputs')).toContainText('336 distinct');
});

test('a search stops at the memory budget and can go on from there', async ({ app }) => {
  await app.setOption('Memory budget (MB)', '48');
  await app.load(ENDLESS, 'incomplete');
  const states = async () => Number((await app.banner.textContent()).match(/([\d,]+) states ·/)[1].replaceAll(',', ''));
  await app.press('Keep going');
  await expect(app.banner).toContainText('reached the memory budget');
  const before = await states();
  await app.press('Keep going');
  await expect.poll(states).toBeGreaterThan(before);
});

test('a long search shows its progress and findings, steps meanwhile, and stops', { tag: '@firefox' }, async ({
  app,
}) => {
  await app.load(`${ENDLESS}        assert sys_choose([0, 1]) == 0 or n != 60000\n`, 'incomplete');
  await app.press('Check all paths');
  await expect(app.banner).toContainText('The assertion on line 6 can fail');
  await expect(app.banner).toContainText(/Checking… · [\d,]+ states · depth [\d,]+ · [\d,]+ states\/s · [\d,]+ MB/);
  await app.choose('main');
  await app.press('Stop');
  await expect(app.banner).toContainText('Incomplete: stopped');
  await expect(app.button('Check all paths')).toBeVisible();
});

test('Run stops at its step limit and says so, and a seed repeats a run', async ({ app, page }) => {
  await app.load(ENDLESS, 'incomplete');
  await app.press('Run one');
  await expect(app.notice).toContainText('stopped at the limit of 10,000 steps');
  await app.expectStep('10,000', '10,000');

  await app.load(GREETERS, 'ok');
  await app.setOption('Seed for Run', '7');
  const run = async () => {
    await app.press('Run one');
    await expect(app.notice).toContainText('finished');
    await app.press('Dismiss');
    return page.locator('.segment').allTextContents();
  };
  expect(await run()).toEqual(await run());
});

test('a double click on Check runs it', async ({ app }) => {
  await app.load(ENDLESS, 'incomplete');
  await app.button('Check all paths').dblclick({ delay: 60 });
  await app.page.waitForTimeout(500);
  await expect(app.button('Stop').first()).toBeVisible();
});

test('without checking as you type, a mended error is marked as stale', async ({ app, page }) => {
  await app.press('Options');
  await page.getByLabel('Check small models as I type').uncheck();
  await page.keyboard.press('Escape');
  await app.paste('def main(:\n    pass\n');
  await app.press('Check all paths');
  await app.expectVerdict('problem');
  await app.paste('def main():\n    pass\n');
  await app.expectVerdict('stale');
});

test('final values that are numbers come in their order', async ({ app }) => {
  await app.load('def main():\n    heap.total = sys_choose([10, 6, 12, 9])\n', 'ok');
  await app.tab('Outputs');
  await app.page.getByLabel('Final value of an expression').fill('heap.total');
  await app.page.keyboard.press('Enter');
  await expect(app.outputs).toHaveText([/^\s*6/, /^\s*9/, /^\s*10/, /^\s*12/]);
});
