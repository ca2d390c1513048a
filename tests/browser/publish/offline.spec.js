import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { FAILING, GREETING } from '../../node/models.js';
import { dist, temporaryFolder, tessera } from '../../support.js';
import { ENDLESS, examples } from '../playground.js';
import { expect, linkTo, Playground, SITE, test } from './fixtures.js';

const KB = 1000;
const gzipped = (file) => gzipSync(readFileSync(join(SITE, file))).length;
const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

function fileWith(content) {
  const file = join(temporaryFolder(), '模型 1.html');
  writeFileSync(file, content);
  return pathToFileURL(file).href;
}

test('the first visit, what is kept for offline use included, fits its budget', async ({ app, page, serve }) => {
  const server = await serve(SITE);
  await app.visit(server.url);
  await app.expectVerdict('findings');
  await cached(page);
  const files = [...new Set(server.requests.map((path) => path.replace(/^\/$/, '/index.html')))];
  expect(files).toContainEqual(expect.stringMatching(/tessera_bg.*\.zst$/));
  expect(files.reduce((sum, file) => sum + gzipped(file), 0)).toBeLessThanOrEqual(1300 * KB);
  expect(gzipped('widget.js')).toBeLessThanOrEqual(30 * KB);
});

test('after one visit, the site works with the server stopped', async ({ app, page, serve }) => {
  const server = await serve(SITE, { base: '/os/' });
  await app.visit(server.url);
  await cached(page);
  await server.close();
  await page.reload();
  await app.expectVerdict('findings');
  await app.pick(examples.at(-1).title.en);
  await expect(app.banner).toContainText('Every path was checked');
  await app.press('Course');
  await page.getByRole('link', { name: 'Writing a model' }).click();
  await expect(page.getByRole('heading', { name: 'System calls' })).toBeVisible();
  expect((await app.export(/HTML/)).content.length).toBeGreaterThan(gzipped('widget-app.js') / 2);
});

test('the site can be installed', async ({ playwright, launchOptions, site }) => {
  // A private window cannot install anything.
  const context = await playwright.chromium.launchPersistentContext(temporaryFolder(), launchOptions);
  const page = await context.newPage();
  await page.goto(site);
  await cached(page);
  const devtools = await context.newCDPSession(page);
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  await context.close();
});

test('a new version is offered, and taking it keeps the draft', async ({ app, page, serve }) => {
  const folder = temporaryFolder();
  cpSync(SITE, folder, { recursive: true });
  await app.visit((await serve(folder)).url);
  await cached(page);
  await app.load(GREETING, 'ok');

  const edit = (file, ...change) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(...change));
  edit('index.html', '<body', '<body data-release="next"');
  edit('sw.js', /(index\.html",revision:")\w+/, '$1next');
  await page.reload();
  await expect(app.button('Update Tessera')).toBeVisible();
  await expect(page.locator('body[data-release]')).toHaveCount(0);
  await app.press('Update Tessera');
  await expect(page.locator('body[data-release]')).toHaveCount(1);
  await app.expectVerdict('ok');
  expect(await app.text()).toBe(GREETING);
});

test('the single file works from file://', async ({ app }) => {
  await app.visit(fileWith(readFileSync(join(dist, 'tessera.html'))));
  await app.expectVerdict('findings');
  await app.load(GREETING, 'ok');
  await app.choose('main', 'spawn t2');
  await expect(app.currentNode).toBeVisible();
  await app.press('Course');
  await app.page.getByRole('link', { name: 'Pipes' }).first().click();
  await expect(app.editor).toContainText('read_all');
});

test('Export → HTML keeps the model and trace, as text, and the file exports again', async ({ app, site, context }) => {
  const source = `# </script><script>throw new Error('markup')</script><!-- $& "\n${GREETING}`;
  await app.visit(site);
  await app.load(source, 'ok');
  await app.choose('main');
  const file = new Playground(await context.newPage());
  await file.visit(fileWith((await app.export(/HTML/)).content));
  await file.expectStep(1, 1);
  await file.choose('spawn t2');
  await file.visit(fileWith((await file.export(/HTML/)).content));
  await file.expectStep(2, 2);
  expect(await file.text()).toBe(source);
});

test("--format html opens on the first finding's trace", async ({ app }) => {
  const { stdout, status } = tessera(['--check', '--format', 'html', '-'], { input: FAILING });
  expect(status).toBe(1);
  await app.visit(fileWith(stdout));
  await app.expectStep(2, 2);
  await expect(app.banner).toContainText('x is zero');
});

test('an update in one tab leaves a search in another running', async ({ app, page, context, serve }) => {
  const folder = temporaryFolder();
  cpSync(SITE, folder, { recursive: true });
  const { url } = await serve(folder);
  await app.visit(url);
  await cached(page);
  await page.reload();
  await app.load(ENDLESS, 'incomplete');
  await page.evaluate(() => document.body.setAttribute('data-old', ''));

  const worker = join(folder, 'sw.js');
  writeFileSync(worker, readFileSync(worker, 'utf8').replace(/(index\.html",revision:")\w+/, '$1next'));
  const other = new Playground(await context.newPage());
  await other.visit(url);
  await expect(other.button('Update Tessera')).toBeVisible();
  await app.press('Check all paths');
  await Promise.all([other.page.waitForEvent('load'), other.press('Update Tessera')]);
  await expect(app.button('Stop').first()).toBeVisible();
  await expect(page.locator('body[data-old]')).toHaveCount(1);
});

for (const first of ['', 'embed.html']) {
  test(`after a visit to /${first}, the iframe form works with the server stopped`, async ({ app, page, serve }) => {
    const server = await serve(SITE);
    await app.visit(server.url + first + linkTo({ source: GREETING }));
    await cached(page);
    await server.close();
    await app.visit(`${server.url}embed.html?theme=dark${linkTo({ source: FAILING })}`);
    await app.expectVerdict('findings');
    await expect(app.button('Reset')).toBeVisible();
  });
}

test('an exported file keeps edits over a reload, and Share offers a file', async ({ app, page, context }) => {
  const file = fileWith(tessera(['--check', '--format', 'html', '-'], { input: FAILING }).stdout);
  await app.visit(file);
  await app.load(GREETING, 'ok');
  await page.reload();
  await app.expectVerdict('ok');
  expect(await app.text()).toBe(GREETING);

  const other = new Playground(await context.newPage());
  await other.visit(file);
  await other.expectVerdict('findings');
  await other.press('Open my edits');
  await other.expectVerdict('ok');
  const sent = await other.download(other.button('Share'), 'Save a file to send');
  await expect(other.page.getByLabel('Link')).toHaveCount(0);
  await app.visit(fileWith(sent.content));
  expect(await app.text()).toBe(GREETING);
});
