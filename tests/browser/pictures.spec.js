import { readFileSync } from 'node:fs';
import { program } from '../support.js';
import { expect, test } from './playground.js';

const box = (page, name) => page.locator('tessera-memory').getByRole('group', { name, exact: true });

async function show(app, name, finding, view) {
  await app.paste(readFileSync(program(name), 'utf8'));
  await expect(app.banner).toContainText(finding);
  await expect(app.banner).toContainText('Every path was checked');
  await app.tab(view);
  await app.button('Show me').last().click();
}

test('boxes stay in place as the pointers between them change', { tag: '@firefox' }, async ({ app, page }) => {
  await show(app, 'aba.py', 'line 53', 'Memory');
  await app.expectStep(21, 21);
  await expect(box(page, 's')).toContainText('top = Node#2');
  await expect(page.locator('tessera-memory .scroller')).toHaveAttribute('aria-busy', 'false');
  const place = await box(page, 'Node#1').getAttribute('transform');
  for (const step of [20, 19, 18]) {
    await app.press('Step back');
    await app.expectStep(step);
    await expect(box(page, 'Node#1')).toHaveAttribute('transform', place);
    await expect(box(page, 'Node#1')).toContainText("value = 'A'");
  }
  await expect(box(page, 's').locator('.written')).toHaveText('top = Node#1');
  await expect(page.locator('tessera-step-caption')).toContainText('s.top: Node#3 → Node#1');
});

test('the graph and the inspector name objects as the trace does', async ({ app }) => {
  await show(app, 'aba.py', 'line 53', 'Graph');
  await expect(app.currentNode).toContainText('s.top=Node#2');
  await expect(app.currentNode).not.toContainText('value');
  await app.press('What is in s');
  await app.press('What is in .top');
  await expect(app.inspector.locator('.fields .fields')).toContainText("value = 'B'");
});

test('a lock shows its holder and its waiters, and the timeline ends with the blocked', { tag: '@firefox' }, async ({
  app,
  page,
}) => {
  await show(app, 'bank.py', 'Deadlock', 'Memory');
  await expect(box(page, 'x.lock')).toContainText(/held by t2\s*waiting: t3/);
  await app.tab('Timeline');
  await expect(page.locator('.lane-name')).toHaveText(['t1 main', 't2 ‘t2’', 't3 ‘t1’']);
  await expect(page.locator('.ending')).toHaveCount(3);
  await expect(page.locator('.ending').last()).toBeInViewport();
  await page.locator('.step.folded').click();
  await expect(page.locator('.step').first()).not.toContainText('Set-up');
});

test('freed memory is struck out, in the export too', async ({ app, page }) => {
  await show(app, 'uaf.c', 'misuse memory', 'Memory');
  await expect(box(page, 'node#1')).toHaveClass(/freed/);
  await expect(box(page, 't2 ‘r’')).toContainText('first = node#1');
  const svg = String((await app.export('Memory as SVG')).content);
  expect(svg).toMatch(/>node#1<.*>freed</s);
  expect(svg).not.toMatch(/…|var\(/);
  expect(String((await app.export('Memory as PNG')).content.subarray(1, 4))).toBe('PNG');
});

test('the system shows the descriptor that keeps a pipe open', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await show(app, 'pipeline.c', 'Deadlock', 'Memory');
  await expect(box(page, 'process 1001')).toContainText('fd 6: write pipe 2');
  await expect(box(page, 'process 1004')).toContainText('fd 0: read pipe 2');
  for (const name of ['process 1001', 'process 1004', 'pipe 2'])
    await expect(box(page, name)).toBeInViewport({ ratio: 1 });
});

test('a long structure folds, and opens on a click', async ({ app, page }) => {
  await app.load('class C:\n    pass\ndef main():\n    heap.all = [C() for _ in range(20)]\n    sys_sched()\n', 'ok');
  await app.choose('main');
  await app.tab('Memory');
  await expect(box(page, 'heap.all').locator('.entry')).toHaveCount(10);
  await box(page, 'heap.all').click();
  await expect(box(page, 'heap.all').locator('.entry')).toHaveCount(20);
});

test('Show me puts the trace in the middle of a large graph', async ({ app, page }) => {
  await show(app, 'barrier.py', 'line 27', 'Graph');
  await app.expectStep(33, 33);
  await expect(async () => {
    const [frame, node] = [await page.locator('svg.frame').boundingBox(), await app.currentNode.boundingBox()];
    expect(Math.abs(node.x + node.width / 2 - frame.x - frame.width / 2)).toBeLessThan(frame.width / 4);
    expect(node.y).toBeGreaterThan(frame.y + 36);
    expect(node.y + node.height).toBeLessThan(frame.y + frame.height);
  }).toPass({ timeout: 10_000 });
});
