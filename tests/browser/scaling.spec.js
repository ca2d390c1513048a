import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support.js';
import { expect, test } from './playground.js';

const model = (name) => readFileSync(join(root, 'tests/bench/models', `${name}.py`), 'utf8');

test('a large search turns to reductions, says what they saved, and its traces replay', async ({ app, page }) => {
  await app.load(`N, T, LEAST = 3, 4, 3\n${model('lost-total')}`, 'incomplete');
  await app.press('Check all paths');
  await expect(app.banner).toContainText(/Reduced to [\d,]+ states. The full graph has more than [\d,]+/, {
    timeout: 60_000,
  });
  await expect(app.banner).toContainText('heap.total = 2');
  await app.press('Show me');
  await expect(app.inspector).toContainText('total = 2');
  await app.tab('Outputs');
  await app.press('heap.total');
  await expect(app.outputs).toHaveCount(11);
  await expect(page.locator('.chance')).toHaveCount(0);
  await app.outputs.filter({ hasText: '12' }).getByRole('button').click();
  await expect(app.inspector).toContainText('total = 12');
  const dot = String((await app.export('The reduced graph as DOT')).content);
  const [, states] = (await app.banner.textContent()).match(/Reduced to ([\d,]+)/);
  expect(dot.match(/^ *\d+ \[/gm).length).toBe(Number(states.replaceAll(',', '')));
  await app.press('Check in full');
  await expect(app.banner).not.toContainText('Reduced');
});

test('with reductions on, a small model shows both sizes and keeps its probabilities', async ({ app, page }) => {
  await app.pick('Reductions');
  await app.press('Options');
  await page.getByRole('combobox', { name: 'Reductions' }).selectOption('on');
  await expect(app.banner).toContainText('Reduced to 176 states. The full graph has 6,635');
  await page.keyboard.press('Escape');
  const { vertices } = JSON.parse((await app.export('All states as JSON (MOSAIC)')).content);
  expect(vertices.length).toBe(6635);
  await app.tab('Outputs');
  await expect(page.locator('.chance')).toHaveText('100%');
});

test('a symbolic finding has values, and the inspector has terms and the path condition', async ({ app }) => {
  await app.load(
    `${model('symbolic-equation').replace('assert (x * 3 + 7) %', 'y = x * 3 + 7\n    assert y %')}`,
    'findings',
  );
  await expect(app.banner).toContainText('For x = 2863311862');
  await app.choose('main', 'symbolic x');
  await expect(app.inspector).toContainText('y = x * 3 + 7');
  await app.choose('== 1001');
  await expect(app.inspector.locator('.condition')).toContainText(
    /0 <= x <= 4294967295.*== 1001.*such as x = 2863311862/s,
  );
});

test('sampling finds a bug, draws a histogram, and says that it is not exhaustive', async ({ app, page, site }) => {
  await page.goto(`${site}#lesson=sampling`);
  await app.expectVerdict('unchecked');
  await app.press('Options');
  await app.press('Sample 1,000 runs');
  await expect(app.banner).toContainText('Sampled 1,000 runs: not exhaustive');
  await app.expectVerdict('findings');
  await expect(page.locator('tessera-histogram tbody tr')).toHaveCount(1);
  await app.press('Show me');
  await app.expectStep(34, 34);
});

test('samples without a finding are no verdict', async ({ app, page, site }) => {
  await page.goto(`${site}#lesson=explosion`);
  await app.expectVerdict('unchecked');
  await app.press('Options');
  await app.press('Sample 1,000 runs');
  await app.expectVerdict('incomplete');
  await expect(app.banner).not.toContainText('No problems');
});
