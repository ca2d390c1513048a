// The widget as a figure in lecture notes and slides.
import { FAILING, GREETING, LOST_UPDATE, STARVING } from '../../node/models.js';
import { expect, Playground } from './fixtures.js';
import { test } from './hosts.js';

const TWENTY_LINES = `${LOST_UPDATE}${'# more\n'.repeat(4)}`;
const TWO_LINES = "def main():\n    sys_write('hi')\n";
const widget = (page, index = 0) => new Playground(page.locator('tessera-model').nth(index));
const heightOf = async (locator) => (await locator.boundingBox()).height;
const fence = (text, settings = '') => `\n\n\`\`\`python${settings}\n${text}\`\`\`\n\n`;

async function expectAllInView(app) {
  const lines = app.page.locator('.cm-line');
  for (const part of [
    app.banner,
    lines.first(),
    lines.nth(19),
    app.button('Step forward'),
    app.page.getByRole('note'),
  ]) {
    await expect(part).toBeInViewport();
  }
}

test("in MkDocs, Embed's snippet is a figure that follows the dark switch, on a phone too", async ({
  page,
  embed,
  mkdocs,
}) => {
  const trace = ['main', 'spawn', 'spawn', 't2', 't3', 't2', 't3'];
  const [long, short] = [await embed({ source: TWENTY_LINES, trace, position: 5 }), await embed({ source: TWO_LINES })];
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(
    await mkdocs({ 'index.md': `# Races\n\nTwo threads add one.\n\n${long.tag}\n\nShort:\n\n${short.tag}\n` }),
  );
  const app = widget(page);
  await app.expectStep(5, 7);
  expect(await app.text()).toBe(TWENTY_LINES);
  await expect(app.page.locator('.frame')).toHaveCSS('color-scheme', 'light');
  await page.getByTitle('Dark').click();
  await expect(app.page.locator('.frame')).toHaveCSS('color-scheme', 'dark');

  for (const size of [
    { width: 1280, height: 720 },
    { width: 375, height: 667 },
  ]) {
    await page.setViewportSize(size);
    await app.page.evaluate((model) => model.scrollIntoView({ block: 'end' }));
    await app.press('Step forward');
    await expect(app.page.getByRole('note')).toContainText(/heap.total: [01] → 1/);
    await expectAllInView(app);
    expect(await heightOf(app.page)).toBeLessThanOrEqual(640);
    expect(await heightOf(widget(page, 1).page)).toBeLessThanOrEqual(300);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
  }
  await app.page.getByRole('combobox', { name: 'Views' }).selectOption('timeline');
  await expect(app.page.locator('.step.current')).toBeVisible();
});

test('a widget has its height before it loads, so a link to a heading lands', async ({ page, mkdocs }) => {
  const models = `<div><tessera-model src="short.py"></tessera-model></div>${fence(`# tessera\n${TWENTY_LINES}`)}`;
  const url = await mkdocs({
    'index.md': `# Top\n\n${models.repeat(3)}## Far\n\n${'Text.\n\n'.repeat(60)}`,
    'short.py': TWO_LINES,
  });
  await page.goto(`${url}#far`);
  await page.waitForLoadState('networkidle');
  await expect(page.locator('#far')).toBeInViewport();
  const heights = () => page.locator('tessera-model').evaluateAll((all) => all.map((model) => model.offsetHeight));
  const before = await heights();
  await page.keyboard.press('Home');
  await widget(page, 0).expectVerdict('ok');
  await widget(page, 1).expectVerdict('findings');
  expect(await heights()).toEqual(before);
});

test('it prints as its whole source and its verdict, also where the reader has not been', async ({ page, mkdocs }) => {
  const long = `# tessera\n${GREETING}${'# more\n'.repeat(200)}# the end\n`;
  await page.goto(
    await mkdocs({ 'index.md': `${fence(long)}${'Text.\n\n'.repeat(99)}${fence(`# tessera\n${FAILING}`)}` }),
  );
  await widget(page).expectVerdict('ok');
  await page.emulateMedia({ media: 'print' });
  const printed = (index) => widget(page, index).page.locator('pre, p').filter({ visible: true });
  await expect(printed(0)).toHaveText([/def greet.*# the end/s, /No problems/]);
  await expect(printed(1)).toHaveText([/assert x/, /The assertion on line 3 can fail/]);
  await expect(widget(page).button('Step forward')).toBeHidden();
});

test('in MkDocs, every form of a model works, also after instant navigation', async ({ page, mkdocs }) => {
  const racy = 'def add():\n    heap.n += 1\ndef main():\n    heap.n = 0\n    sys_spawn(add)\n    sys_spawn(add)\n';
  const forms = [
    [`\n\n<tessera-model>\n<pre>${FAILING}</pre>\n</tessera-model>\n\n`, /x is zero/],
    [`\n\n<tessera-model>\n<script type="text/python">\n${FAILING}</script>\n</tessera-model>\n\n`, /x is zero/],
    [`\n\n<div><tessera-model><script type="text/python">\n${FAILING}</script></tessera-model></div>\n\n`, /x is zero/],
    [fence(`# tessera: preemt\n${racy}`), /preemt/],
    [fence(`# tessera: N=2\n${racy}`), /'N'/],
    [fence(`# tessera：preempt view="timeline"\n${racy}`), /Race/],
    [fence(`# tessera\n${FAILING}`, ' linenums="1"'), /line 3/],
  ];
  await page.goto(
    await mkdocs({ 'index.md': '[Next](more.md)', 'more.md': `# More${forms.map(([form]) => form).join('')}` }),
  );
  await page.waitForLoadState('networkidle');
  await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
  await page.getByRole('link', { name: 'Next', exact: true }).click();
  for (const [index, [, verdict]] of forms.entries()) {
    await widget(page, index).page.scrollIntoViewIfNeeded();
    await expect(widget(page, index).banner).toContainText(verdict);
  }
  expect(await page.evaluate(() => window.isSameDocument)).toBe(true);
  expect(await widget(page, 5).text()).toBe(`# tessera: preempt\n${racy}`);
  await expect(page.locator('.linenos').first()).toBeHidden();
});

test('under a heading in reveal.js, it fits the slide, which stays centred', async ({ page, embed, reveal }) => {
  const { tag } = await embed({ source: TWENTY_LINES });
  const markdown = `## Short${fence(`# tessera\n${TWO_LINES}`, ' [1-2]')}`;
  await reveal(`<section><h2>A lost update</h2><p>Step through it.</p>${tag}</section>
    <section data-markdown><textarea data-template>${markdown}</textarea></section>`);
  for (const [index, verdict] of ['findings', 'ok'].entries()) {
    await widget(page, index).expectVerdict(verdict);
    await expect(async () => {
      const [deck, slide] = [
        await page.locator('.slides').boundingBox(),
        await page.locator('section.present').boundingBox(),
      ];
      expect(slide.height).toBeLessThanOrEqual(deck.height + 1);
      expect(Math.abs(slide.y + slide.height / 2 - deck.y - deck.height / 2)).toBeLessThan(2);
    }).toPass({ timeout: 10_000 });
    await expect(widget(page, index).page.locator('.frame')).toHaveCSS('color-scheme', 'dark');
    await page.keyboard.press('PageDown');
  }
});

test('the iframe fits its height, keeps a loop, and opens the playground from a sandbox', async ({
  app,
  page,
  embed,
  mkdocs,
}) => {
  const { tag, iframe } = await embed({ source: STARVING, trace: ['main', 'spawn', 't2', 'choose 0'], loopStart: 3 });
  await page.goto(
    await mkdocs({
      'index.md': `${iframe.replace('<iframe', '<iframe sandbox="allow-scripts allow-popups"')}\n\n${iframe}\n\n${tag}`,
    }),
  );
  for (const holder of [page.frameLocator('iframe >> nth=0'), page.frameLocator('iframe >> nth=1'), page]) {
    await holder.locator('tessera-model').scrollIntoViewIfNeeded();
    await expect(holder.locator('.segment.loop')).toHaveCount(1);
    await holder.getByRole('tab', { name: 'Graph' }).click();
    if (holder !== page)
      expect(await holder.locator('html').evaluate((html) => html.scrollHeight - innerHeight)).toBe(0);
  }
  const framed = new Playground(page.frameLocator('iframe >> nth=0'));
  const [tab] = await Promise.all([app.page.context().waitForEvent('page'), framed.press('Open in the playground')]);
  await new Playground(tab).expectStep(4, 4);
  await expect(new Playground(tab).button('Course')).toBeVisible();
});
