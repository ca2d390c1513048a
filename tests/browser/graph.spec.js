import { expect, test } from './playground.js';

const label = (page, text) => page.locator('.link .label').filter({ hasText: text });
const corner = async (locator) => {
  const { x, y } = await locator.boundingBox();
  return [Math.round(x), Math.round(y)];
};

test.use({ reducedMotion: 'reduce' });

test('selecting a node moves the stepper there', { tag: '@firefox' }, async ({ app, page }) => {
  await page.locator('.node.final').filter({ hasText: 'total=2' }).first().click();
  await app.expectStep(7, 7);
  await expect(app.inspector).toContainText('total = 1 2');
  await page.locator('.node.first').click();
  await app.expectStep(0, 7);
});

test('edges say what happened', async ({ app, page }) => {
  await app.load(
    `def main():
    sys_bwrite('inode', 1)
    sys_bwrite('data', 2)
    sys_crash()
    if sys_bread('data'):
        sys_write('A')
    else:
        sys_fork()
`,
    'ok',
  );
  await app.choose('main', 'bwrite', 'bwrite', 'loses all', 'bread');
  await expect(label(page, 'fork → 1002')).not.toHaveCount(0);
  await expect(label(page, 'crash: keeps inode, loses data')).toHaveCount(1);
  await label(page, 'crash: keeps data, loses inode').click();
  await expect(label(page, "write 'A'")).toHaveCount(1);
});

test('a straight chain is folded until it is clicked', async ({ app, page }) => {
  await app.load('def main():\n    for i in range(6):\n        sys_write(i)\n', 'ok');
  await expect(app.nodes).toHaveCount(2);
  await label(page, '7 steps').click();
  await expect(app.nodes).toHaveCount(8);
});

test('a large graph opens around the path, and a node stays put when it is expanded', { tag: '@firefox' }, async ({
  app,
  page,
}) => {
  await app.parameter('N').fill('5');
  await expect(page.locator('.node .more').first()).toBeAttached();
  await app.expectVerdict('findings');
  await expect(page.locator('.node.doomed, tessera-depths .bars').first()).toBeAttached();
  await app.press('Fit to view');
  const before = await app.nodes.count();
  expect(before).toBeLessThan(40);
  const id = await app.nodes
    .filter({ has: page.locator('.more') })
    .last()
    .getAttribute('data-state');
  const node = page.locator(`[data-state="${id}"]`);
  const place = await corner(node.locator('.box'));
  await node.locator('.more').click();
  await expect.poll(() => app.nodes.count()).toBeGreaterThan(before);
  expect(await corner(node.locator('.box'))).toEqual(place);

  await app.press('Run one');
  await expect(app.currentNode).toHaveClass(/final/);
  await expect(app.currentNode).toBeInViewport();
  await expect(page.locator('tessera-depths')).toContainText('depth 15 of 15');
});

test('a thousand choices are paged, in the graph and beside it', async ({ app, page }) => {
  await app.load('def main():\n    heap.x = sys_choose(range(1000))\n', 'ok');
  await app.choose('main');
  await expect(page.locator('.range')).toHaveText('1–8/1000');
  await app.press('Later choices');
  await expect(page.locator('.range')).toHaveText('9–16/1000');
  await expect(label(page, /choose 15$/)).toHaveCount(1);

  await page.getByLabel('Page', { exact: true }).fill('125');
  await page.keyboard.press('Enter');
  await app.choose('choose 999');
  await expect(app.currentNode).toContainText('x=999');
});

test('self-loops and back edges can be clicked', async ({ app, page }) => {
  await app.load(
    `def main():
    heap.on = 0
    while True:
        heap.on = sys_choose([0, 1])
`,
    'never-finishes',
  );
  await page.locator('.link.self .label').first().click();
  await app.expectStep(2, 2);
  await page.locator('.link.up .label').click();
  await app.expectStep(4, 4);
  await expect(app.currentNode).toContainText('on=0');
});

test('the user picks the variables that nodes show', async ({ app, page }) => {
  await expect(app.nodes.filter({ hasText: 'seen=' })).not.toHaveCount(0);
  await app.press('Variables');
  await page.getByRole('checkbox', { name: 'seen' }).uncheck();
  await page.getByRole('checkbox', { name: 'N', exact: true }).check();
  await expect(app.nodes.filter({ hasText: 'seen=' })).toHaveCount(0);
  await expect(app.currentNode).toContainText('N=1');
});

test('dragging pans, and detail falls away as the wheel zooms out', async ({ app, page }) => {
  const [x, y] = await corner(app.currentNode);
  await page.mouse.move(x - 150, y + 40);
  await page.mouse.down();
  await page.mouse.move(x - 110, y + 70, { steps: 3 });
  await page.mouse.up();
  expect(await corner(app.currentNode)).toEqual([x + 40, y + 30]);
  await expect(app.currentNode.locator('.line').first()).toBeVisible();
  await page.mouse.wheel(0, 900);
  await expect(app.currentNode.locator('.line').first()).toBeHidden();
  await expect(app.currentNode.locator('.glyph')).toBeVisible();
});
