import { join } from 'node:path';
import { DIGITS, ENDLESS, FAILING, GREETING, LOST_UPDATE } from '../../node/models.js';
import { root, temporaryFolder } from '../../support.js';
import { expect, linkTo, Playground, test as withSite } from './fixtures.js';

const RECORD_EVENTS = () => {
  window.heard = [];
  for (const type of ['tessera-verdict', 'tessera-step']) {
    addEventListener(type, ({ detail }) => window.heard.push({ type, ...detail }));
  }
};

const test = withSite.extend({
  /** Opens notes in a 700 px column, on another origin than the script, which comes with no CORS header. */
  notes: ({ page, serve, site }, use) =>
    use(async (body, { head = '', script = 'widget.js', files = {}, folder = temporaryFolder() } = {}) => {
      const tag = script ? `<script src="${site}${script}"></script>` : '';
      const html = `<!doctype html><html lang="en"><title>Notes</title>${head}${tag}<body style="width: 700px">${body}`;
      const pages = { '/': html, '/greeting.py': GREETING, '/update.py': LOST_UPDATE, ...files };
      await page.addInitScript(RECORD_EVENTS);
      await page.goto((await serve(folder, { pages })).url);
    }),
  widget: ({ page }, use) => use((index) => new Playground(page.locator('tessera-model').nth(index))),
});

const DOUBLING = 'def double(x):\n    return x\n\ndef main():\n    assert double(sys_read()) in (0, 2)\n';

const lastHeard = (page, type) => page.evaluate((type) => window.heard.findLast((event) => event.type === type), type);

test('attributes choose the model, parameters, view and trace, and events report', async ({ app, page, notes }) => {
  await notes(
    '<tessera-model src="update.py" define="N=3" view="timeline" trace="main, spawn, spawn" step="2"></tessera-model>',
  );
  await app.expectVerdict('findings');
  await app.expectStep(2, 3);
  await expect(page.getByRole('tab', { selected: true })).toContainText('Timeline');
  expect(await lastHeard(page, 'tessera-verdict')).toMatchObject({
    verdict: 'findings',
    findings: [{ kind: 'at_end' }],
  });
  await app.press('Step forward');
  await app.expectStep(3, 3);
  expect(await lastHeard(page, 'tessera-step')).toMatchObject({ step: 3, trace: ['main', 'spawn', 'spawn'] });

  await page.locator('tessera-model').evaluate((model) => model.setAttribute('define', 'N=1'));
  await app.expectVerdict('ok');
  expect(await lastHeard(page, 'tessera-verdict')).toMatchObject({ verdict: 'ok', findings: [] });
});

test("an attribute sets one of the system's options", async ({ app, page, notes }) => {
  await notes('<tessera-model src="update.py" define="N=1" crashes="1"></tessera-model>');
  await expect(app.banner).toContainText('recover()');
  await page.locator('tessera-model').evaluate((model) => model.removeAttribute('crashes'));
  await app.expectVerdict('ok');
});

test('inline source, read-only, language and theme', async ({ app, page, notes }) => {
  const source = 'def main():\n    if A<B: sys_write(C)\n';
  await notes(`<tessera-model define="A=1, B=2 C='x y=z'" view="outputs" readonly lang="zh-CN" theme="dark">
    <script type="text/python">\n${source.replace(/^(?=.)/gm, '      ')}    </script></tessera-model>`);
  await app.expectVerdict('ok');
  await expect(app.outputs).toHaveText([/x y=z/]);
  await expect(app.button('重置')).toBeVisible();
  await expect(page.locator('.frame')).toHaveCSS('color-scheme', 'dark');
  await app.editor.click();
  await page.keyboard.type('oops');
  expect(await app.text()).toBe(source);
});

test('Open in the playground takes the edits along, and Reset drops them', async ({ app, page, notes, site }) => {
  await notes('<tessera-model src="greeting.py"></tessera-model>');
  await app.expectVerdict('ok');
  await app.load(FAILING, 'findings');
  await app.press('Show me');
  await app.expectStep(2, 2);
  const [tab] = await Promise.all([page.context().waitForEvent('page'), app.press('Open in the playground')]);
  await new Playground(tab).expectStep(2, 2);
  expect(tab.url().startsWith(`${site}#v1=`)).toBe(true);
  await app.press('Reset');
  await app.expectVerdict('ok');
  expect(await app.text()).toBe(GREETING);
});

test("an author's mistakes are named", async ({ page, notes }) => {
  const files = { '/gbk.py': Buffer.from('# \xc4\xe3\xba\xc3\n', 'latin1') };
  const mistakes = [
    'src="missing.py">',
    'src="gbk.py">',
    'define="3">',
    'view="pie">',
    'trace="[1">',
    '>if a<b: pass\nx = b>a',
  ];
  await notes(mistakes.map((rest) => `<div><tessera-model ${rest}</tessera-model></div>`).join(''), { files });
  const messages = [/missing\.py.*404/, /not UTF-8/, /define=/, /view=/, /trace=/, /read as HTML/];
  await expect(page.getByRole('alert')).toHaveText(messages);
});

test('fenced blocks are upgraded on request, and other blocks are left alone', async ({ page, notes, widget }) => {
  await notes(
    `<pre><code class="language-python">print(1)</code></pre>
     <pre><code class="language-python"># tessera: define="N=1" view=outputs\n${DIGITS}</code></pre>
     <pre><code class="language-tessera">${FAILING}</code></pre>`,
    { script: 'widget.js?fences' },
  );
  await expect(widget(0).outputs).toHaveCount(10);
  await page.locator('tessera-model').last().scrollIntoViewIfNeeded();
  await widget(1).expectVerdict('findings');
  await expect(page.locator('tessera-model')).toHaveCount(2);
  await expect(page.getByText('print(1)')).toBeVisible();
});

test("Embed's snippets open on the same step, the iframe also in a sandbox", async ({ app, page, notes, site }) => {
  const source = 'def main():\n\n    sys_write(sys_choose([(1, 2), "</pre>&amp;"]), A)\n';
  await app.visit(
    site + linkTo({ source, defines: { A: 'a b=c' }, trace: ['main', 'choose (1, 2)', 'write'], position: 2 }),
  );
  await app.expectStep(2, 3);
  await app.press('Embed');
  const tag = await page.getByLabel('For a web page').inputValue();
  const iframe = await page.getByLabel('For a site that removes scripts').inputValue();
  expect(tag).not.toMatch(/\n\s*\n/);

  await notes(tag, { script: '' });
  await app.expectStep(2, 3);
  expect(await app.text()).toBe(source);
  for (const frame of [iframe, iframe.replace('<iframe', '<iframe sandbox="allow-scripts"')]) {
    await notes(frame, { script: '' });
    const framed = new Playground(page.frameLocator('iframe'));
    await framed.expectStep(2, 3);
    await framed.expectVerdict('ok');
    expect(await framed.text()).toBe(source);
  }
});

test('nothing more is loaded until a widget nears the window', async ({ app, page, notes }) => {
  const scripts = [];
  page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.url().split('/').at(-1)));
  await notes('<div style="height: 5000px"></div><tessera-model src="greeting.py"></tessera-model>');
  await page.waitForLoadState('networkidle');
  expect(scripts).toEqual(['widget.js']);
  await page.keyboard.press('End');
  await app.expectVerdict('ok');
});

test('twenty widgets share one compiled engine, and a runaway stalls none', async ({ page, notes, widget }) => {
  await page.addInitScript(() => {
    const { compile } = WebAssembly;
    window.compiles = 0;
    WebAssembly.compile = (bytes) => ++window.compiles && compile(bytes);
  });
  const slow = ENDLESS.replace('sys_sched()', 'sys_choose([sum(n * n for n in range(20000))])');
  await notes(
    `<tessera-model><pre>${slow}</pre></tessera-model>${'<tessera-model src="greeting.py"></tessera-model>'.repeat(19)}`,
  );
  await widget(0).expectVerdict('incomplete');
  await widget(0).press('Keep going');
  for (let index = 1; index < 20; index++) {
    await page.locator('tessera-model').nth(index).scrollIntoViewIfNeeded();
    await widget(index).expectVerdict('ok');
  }
  await widget(0).expectVerdict('searching');
  expect(await page.evaluate(() => window.compiles)).toBe(1);
});

test('a removed widget gives up its worker, and works when put back', async ({ app, page, notes }) => {
  await notes('<tessera-model src="greeting.py" trace="main" view="graph"></tessera-model>');
  await app.expectVerdict('ok');
  await expect.poll(() => page.workers().length).toBe(2);
  const model = await page.locator('tessera-model').elementHandle();
  await model.evaluate((element) => element.remove());
  await expect.poll(() => page.workers().length).toBe(1);
  await model.evaluate((element) => document.body.append(element));
  await app.expectVerdict('ok');
  await app.choose('spawn t2');
});

test('styles leak neither in nor out, and the wheel scrolls the notes', async ({ app, page, notes }) => {
  const body =
    '<button class="primary">Ours</button><tessera-model src="greeting.py" view="graph"></tessera-model><p style="height: 3000px">';
  const picture = async (head) => {
    await notes(body.replace('<button', '<button style="position: fixed; right: 0"'), { head });
    await app.expectVerdict('ok');
    await expect(app.currentNode).toBeVisible();
    const read = (element) => {
      const style = getComputedStyle(element);
      return [...style].map((name) => `${name}: ${style.getPropertyValue(name)}`);
    };
    return app.button('Run one').evaluate(read);
  };
  const loud =
    '* { color: red !important; font: italic 30px/3 serif; letter-spacing: 4px; text-transform: uppercase; text-indent: 2em; --surface: red }';
  expect(await picture(`<style>${loud}</style>`)).toEqual(await picture(''));
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(0);
  expect(await page.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, 'body']);
  expect(await page.locator('div.frame').evaluate((frame) => frame.scrollWidth)).toBeLessThanOrEqual(700);

  await app.currentNode.hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
});

test('it works under the documented content security policy', async ({ app, page, notes, site }) => {
  const policy = `default-src 'none'; script-src ${site} 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'; style-src 'unsafe-inline'`;
  const refusals = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text()));
  await notes('<tessera-model src="update.py" view="graph"></tessera-model>', {
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  });
  await app.press('Show me');
  await expect(app.currentNode).toContainText('total=1');
  expect(refusals).toEqual([]);
});

test('in reveal.js, typing stays in the widget and a clicker still turns the slide', async ({ app, page, notes }) => {
  const deck = `<link rel="stylesheet" href="reveal.css"><style>body { width: auto !important }</style>
    <div class="reveal"><div class="slides"><section data-markdown><textarea data-template>
One\n\n---\n\n\`\`\`python\n# tessera\n${GREETING}\`\`\`\n\n---\n\nThree
    </textarea></section></div></div>
    <script src="reveal.js"></script><script src="plugin/markdown.js"></script><script src="plugin/highlight.js"></script>
    <script>Reveal.initialize({ width: 1280, height: 800, transition: 'none', plugins: [RevealMarkdown, RevealHighlight] })</script>`;
  await notes(deck, { script: 'widget.js?fences', folder: join(root, 'node_modules/reveal.js/dist') });
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  await page.waitForFunction(() => Reveal.isReady());
  await page.keyboard.press('ArrowRight');
  await app.expectVerdict('ok');
  await page.locator('.cm-line').last().click();
  await page.keyboard.type('# no pause');
  await page.keyboard.press('ArrowLeft');
  await expect(app.editor).toContainText('# no pause');
  await app.press('Step forward');
  await app.expectStep(1);
  expect(await slide()).toBe(1);
  await page.keyboard.press('PageDown');
  expect(await slide()).toBe(2);
});

test('the three kinds of task are judged on a widget', async ({ page, notes, widget }) => {
  await notes(
    `<tessera-model task="predict" goal="Which &lt;b&gt;?" hint="Two">def main(): sys_write(sys_read())</tessera-model>
    <tessera-model task="schedule" expect="assertion" src="double.py"></tessera-model>
    <tessera-model task="fix" edit="double" src="double.py" solution="def double(x): return 2 * x"></tessera-model>
    <tessera-model task="fix" src="double.py"></tessera-model>`,
    { files: { '/double.py': DOUBLING } },
  );
  await page.evaluate(() => addEventListener('tessera-solved', ({ type }) => window.heard.push({ type })));
  const [predict, schedule, fix, unset] = [0, 1, 2, 3].map(widget);
  await expect(predict.page).toContainText('Which <b>?');
  await predict.expectVerdict('unchecked');
  await predict.page.getByLabel('The outputs').fill('0\n1');
  await predict.press('Check my answer');
  await expect(predict.page).toContainText('Solved.');

  await schedule.page.scrollIntoViewIfNeeded();
  await schedule.choose('main', 'choose 1');
  await expect(schedule.page).toContainText('You took 2 steps, and no way is shorter');

  await fix.page.scrollIntoViewIfNeeded();
  await fix.expectVerdict('findings');
  await fix.page.getByText('Solution').click();
  await fix.press('Put it in the editor');
  await expect(fix.page).toContainText('Solved.');
  expect(await page.evaluate(() => window.heard.filter(({ type }) => type === 'tessera-solved'))).toHaveLength(3);

  await unset.page.scrollIntoViewIfNeeded();
  await expect(unset.page.getByRole('alert')).toContainText('edit="lock unlock"');
});

test('a task that nobody could solve is refused', async ({ page, notes }) => {
  const models = ['edit="duoble"', 'edit="double" readonly'].map(
    (rest) => `<tessera-model task="fix" ${rest} src="double.py"></tessera-model>`,
  );
  await notes(models.join(''), { files: { '/double.py': DOUBLING } });
  await expect(page.getByRole('alert')).toHaveText([/duoble/, /readonly/]);
});

test('a schedule goes on from its opening trace, and is solved once', async ({ app, page, notes }) => {
  await notes('<tessera-model task="schedule" src="update.py" trace="main, spawn, spawn"></tessera-model>');
  await page.evaluate(() => addEventListener('tessera-solved', ({ type }) => window.heard.push({ type })));
  await app.expectStep(3, 3);
  await app.choose('t2', 't3', 't2', 't3');
  await expect(page.getByText('Solved.')).toBeVisible();
  await page.locator('.cm-line').last().click();
  await page.keyboard.type('# done');
  await app.expectVerdict('findings');
  await expect(page.getByText('Solved.')).toBeVisible();
  expect(await page.evaluate(() => window.heard.filter(({ type }) => type === 'tessera-solved'))).toHaveLength(1);
});

test('a task goes along to the playground, and outlasts a reload there', async ({ app, page, notes }) => {
  await notes('<tessera-model task="fix" edit="double" goal="Double <it>." src="double.py"></tessera-model>', {
    files: { '/double.py': DOUBLING },
  });
  await app.expectVerdict('findings');
  const [tab] = await Promise.all([page.context().waitForEvent('page'), app.press('Open in the playground')]);
  await expect(tab.getByText('Double <it>.')).toBeVisible();
  await new Playground(tab).load(DOUBLING.replace('return x', 'return x + x'), 'ok');
  await expect(tab.getByText('Solved.')).toBeVisible();
  await tab.reload();
  await expect(tab.getByText('Solved.')).toBeVisible();
  await new Playground(tab).pick('Pipes');
  await expect(tab.locator('tessera-task')).toHaveCount(0);
});
