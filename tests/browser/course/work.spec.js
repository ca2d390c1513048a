// A student's work is never lost.
import { readFileSync } from 'node:fs';
import { example, examples } from '../playground.js';
import { expect, test } from './fixtures.js';

const START = example('condition-variable');
const FIXED = START.replace('if heap.items', 'while heap.items');
const HALF = `# half an answer\n${START}`;

const upload = (page, content) =>
  page
    .locator('tessera-contents input')
    .setInputFiles({ name: 'p.json', mimeType: 'text/plain', buffer: Buffer.from(content) });
const progressWith = (lesson) =>
  JSON.stringify({ format: 'tessera-progress', version: 1, lessons: { 'condition-variable': lesson } });

test('half an answer is there after a reload, and a key adds to it', async ({ app, course, page }) => {
  await course.open('condition-variable');
  await app.load(HALF, 'findings');
  for (const key of ['1', '2']) {
    await page.reload();
    await expect(app.editor).toContainText('# half an answer');
    await page.locator('.cm-line').first().click();
    await page.keyboard.press('End');
    await page.keyboard.type(key);
  }
  await expect(app.editor).toContainText('# half an answer12');
});

test('a prediction is there after a reload', async ({ app, course, page }) => {
  await course.open('states');
  await app.press('Start the task');
  await page.getByLabel('The outputs').fill('4, 5');
  await page.reload();
  await expect(page.getByLabel('The outputs')).toHaveValue('4, 5');
});

test('a task goes on while the panel is closed or shows the reference', async ({ app, course, page, site }) => {
  await course.open('condition-variable');
  await app.load(HALF, 'findings');
  await page.goto(`${site}#reference=system`);
  await expect(page.getByRole('heading', { name: 'Options' })).toBeVisible();
  await app.load(FIXED, 'ok');
  await expect(course.solved).toBeVisible();
  await app.load(HALF, 'findings');
  await app.press('Close, and go to the playground');
  await page.reload();
  await expect(course.task).toContainText('Change only');
  await expect(app.editor).toContainText('# half an answer');
  await app.load(FIXED, 'ok');
  await expect(course.solved).toBeVisible();
  await app.press('Leave the task');
  await expect(course.task).toHaveCount(0);
});

test("a lesson says that it is solved, and a student's own answer outranks the given one", async ({
  app,
  course,
  page,
  site,
}) => {
  await course.open('condition-variable');
  await course.task.getByText('Solution', { exact: true }).click();
  await app.press('Put it in the editor');
  await expect(course.solved).toContainText('Solved with the given solution');
  await app.press('Course');
  await expect(page.getByRole('img', { name: 'solved with the given solution' })).toHaveCount(1);
  await page.goto(`${site}#lesson=condition-variable`);
  await app.paste(FIXED.replace('while heap.items == 0', 'while not heap.items'));
  await expect(course.solved).toHaveText('✓ Solved.');
  await app.press('Start over');
  await page.reload();
  await expect(course.task.locator('.badge')).toHaveText('✓ solved');
});

test('progress is exported and imported', async ({ app, course, page }) => {
  await course.open('condition-variable');
  await app.load(FIXED, 'ok');
  await expect(course.solved).toBeVisible();
  await app.press('Course');
  const [file] = await Promise.all([page.waitForEvent('download'), app.press('Export progress')]);
  const exported = readFileSync(await file.path(), 'utf8');
  expect(JSON.parse(exported).lessons).toEqual({
    'condition-variable': { done: true, work: FIXED, saved: expect.any(Number) },
  });

  await page.evaluate(() => localStorage.clear());
  const contents = page.locator('tessera-contents');
  // A file as version 1 wrote it, which must always be accepted.
  await upload(
    page,
    '\ufeff{"format":"tessera-progress","version":1,"lessons":{"cpu":{"done":true,"work":"x"},"gone":{}}}',
  );
  await expect(contents).toContainText(`1 of ${examples.length} tasks solved`);
  await upload(page, exported.replace('"version": 1', '"version": 2'));
  await expect(contents).toContainText('newer version');
  await upload(page, exported.slice(0, -9));
  await expect(contents).toContainText('Nothing was changed');
  await upload(page, exported);
  await expect(contents).toContainText(`2 of ${examples.length} tasks solved`);
});

test('an import keeps the newer work in the lesson, and the other as a draft', async ({ app, course, page }) => {
  await course.open('condition-variable');
  await app.load(HALF, 'findings');
  await app.press('Course');
  await upload(page, progressWith({ work: `# undated\n${START}` }));
  await expect(page.locator('tessera-contents')).toContainText('two versions of your work');
  await expect(app.editor).toContainText('# half an answer');
  await upload(page, progressWith({ work: `# newer\n${FIXED}`, saved: Date.now() + 1000 }));
  await expect(app.editor).toContainText('# newer');
  await expect(course.solved).toBeVisible();
  await app.models.click();
  await expect(page.locator('.draft')).toHaveCount(2);
  await page.locator('.draft .item').last().click();
  await expect(app.editor).toContainText('# half an answer');
});
