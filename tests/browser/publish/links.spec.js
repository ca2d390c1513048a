import { readFileSync } from 'node:fs';
import { FAILING, GREETING, LOST_UPDATE } from '../../node/models.js';
import { expect, linkTo, Playground, test } from './fixtures.js';

/** Links and drafts as version 1 wrote them. Add to this file, and never change what is in it. */
const kept = JSON.parse(readFileSync(new URL('version-1.json', import.meta.url), 'utf8'));

const storedDrafts = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('draft')));

async function share(app) {
  await app.press('Share');
  const link = await app.page.getByLabel('Link', { exact: true }).inputValue();
  await app.page.keyboard.press('Escape');
  return link;
}

test('under a sub-path, Share gives a link to this very step', async ({ app, page, site, context }) => {
  await app.visit(site);
  await app.load(LOST_UPDATE, 'findings');
  await page.getByRole('textbox', { name: 'N', exact: true }).fill('3');
  await app.setOption('Most states', '12345');
  await expect(app.banner).toContainText('counted');
  await app.expectVerdict('findings');
  await app.press('Show me');
  await app.press('Step back');
  await app.expectStep(9, 10);
  await app.tab('Timeline');

  const other = new Playground(await context.newPage());
  await other.visit(await share(app));
  await other.expectStep(9, 10);
  expect(await other.text()).toBe(LOST_UPDATE);
  await expect(other.page.getByRole('textbox', { name: 'N', exact: true })).toHaveValue('3');
  await expect(other.page.getByRole('tab', { selected: true })).toContainText('Timeline');
  await other.press('Options');
  await expect(other.page.getByLabel('Most states')).toHaveValue('12345');
});

test('a long model with Chinese comments survives', { tag: '@firefox' }, async ({ app, site }) => {
  const comment = (line) =>
    `# 第 ${line} 行 🧵 ${String.fromCodePoint(0x4e00 + ((line * 7919) % 20_000))}：两个线程同时写\n`;
  const source = Array.from({ length: 3000 }, (_, line) => comment(line)).join('') + GREETING;
  await app.visit(site);
  await app.load(source, 'ok');
  const link = await share(app);
  await app.page.goto('about:blank');
  await app.visit(link);
  await app.expectVerdict('ok');
  expect((await app.download(app.models, 'Save as .py')).content.toString()).toBe(source);
});

const whole = linkTo({ source: GREETING });
for (const [name, link, message] of [
  ['cut short', whole.slice(0, -9), 'damaged'],
  ['with a changed letter', whole.slice(0, 40) + (whole[40] === 'A' ? 'B' : 'A') + whole.slice(41), 'damaged'],
  ['with stray characters', '#v1=%%%', 'damaged'],
  ['with no model', linkTo({ source: 5 }), 'damaged'],
  ['that unpacks past the limit', linkTo({ source: '#'.repeat(50 << 20) }), 'at most 4 MB'],
  ['from a later version', '#v2=abc', 'newer version'],
  ['with an option from a later version', linkTo({ source: GREETING, options: { later: 1 } }), 'newer version'],
]) {
  test(`a link ${name} gets a message, and the page works`, async ({ app, site }) => {
    await app.visit(site + link);
    await expect(app.notice).toContainText(message);
    await app.expectVerdict('findings');
  });
}

test('a trace that no longer fits opens as far as it goes', async ({ app, site }) => {
  await app.visit(site + linkTo({ source: GREETING, trace: ['main', 'spawn', 'fork', 't2'] }));
  await app.expectStep(2, 2);
  await expect(app.notice).toContainText('step 3, “fork”');
});

test('a link and a draft with keys from a later version open', async ({ app, page, site }) => {
  const draft = JSON.stringify({ version: 1, name: 'later', source: GREETING, defines: {}, saved: 1, later: {} });
  await page.addInitScript((text) => localStorage.setItem('tessera:draft:later', text), draft);
  await app.visit(site);
  await app.expectVerdict('ok');
  await page.goto(site + linkTo({ source: FAILING, view: 'later', later: [1] }));
  await expect(app.banner).toContainText('x is zero');
  await expect(app.notice).toHaveCount(0);
});

test('a link never overwrites a draft, and a reload keeps edits to it', async ({ app, page, site }) => {
  await app.visit(site);
  await app.load(GREETING, 'ok');
  const [draft] = await storedDrafts(page);
  await page.goto(site + linkTo({ source: FAILING }));
  await expect(app.editor).toContainText('x is zero');
  expect(await storedDrafts(page)).toEqual([draft]);

  await app.load(FAILING.replace('[1, 0]', '[1, 2]'), 'ok');
  await page.reload();
  await expect(app.editor).toContainText('[1, 2]');
  expect(await storedDrafts(page)).toContainEqual(draft);
});

for (const { name, link, shows, step, view, verdict } of kept.links) {
  test(`a version 1 link with ${name} opens`, async ({ app, page, site }) => {
    await app.visit(`${site}#${link}`);
    await app.expectVerdict(verdict);
    await app.expectStep(...step);
    await expect(app.editor).toContainText(shows);
    await expect(page.getByRole('tab', { selected: true })).toContainText(view);
    await expect(app.notice).toHaveCount(0);
  });
}

test('a version 1 draft opens', async ({ app, page, site }) => {
  await page.addInitScript((drafts) => Object.assign(localStorage, drafts), kept.drafts);
  await app.visit(site);
  await app.expectVerdict('ok');
  await expect(app.models).toContainText('日志');
  await expect(page.getByRole('textbox', { name: 'N', exact: true })).toHaveValue('3');
});

test('a link opens with punctuation after it', async ({ app, page, site }) => {
  for (const ending of ['.', ')', ').', '。然后']) {
    await page.goto('about:blank');
    await app.visit(site + linkTo({ source: GREETING, trace: ['main'] }) + ending);
    await app.expectStep(1, 1);
  }
});

test('a link made within a step opens on the same line and values', async ({ app, page, site, context }) => {
  await app.visit(site + linkTo({ source: 'def main():\n    x = 1\n    x = 2\n    x = 3\n' }));
  for (const _ of [1, 2, 3]) await app.press('Next line');
  await expect(app.inspector).toContainText(/x = (1 )?2/);
  await app.press('Share');
  const other = new Playground(await context.newPage());
  await other.visit(await page.getByLabel('Link').inputValue());
  await expect(other.inspector).toContainText(/x = (1 )?2/);
});
