import { expect, test } from './playground.js';

const model = (word) => `def ${word}():\n    pass\n\ndef main():\n    ${word}()\n`;
const names = (page) => page.locator('.draft .item span');

async function makeDrafts(app, ...words) {
  for (const word of words) {
    await app.pick('New');
    await app.load(model(word), 'ok');
  }
}

test('six drafts come first, and can be told apart, renamed and found', async ({ app, page }) => {
  const words = ['ant', 'bee', 'cat', 'dog', 'eel', 'fox'];
  await makeDrafts(app, ...words);
  await app.models.click();
  await expect(names(page)).toHaveText(words.toReversed());
  await expect(names(page).last()).toBeInViewport();
  await page.getByRole('button', { name: /^Rename.*cat/ }).click();
  await page.keyboard.type('week 3\n');
  await page.reload();
  await app.models.click();
  await page.getByRole('searchbox').fill('WEEK');
  await names(page).click();
  await expect(app.editor).toContainText('def cat');
});

test('a program pasted over an example does not take its name', async ({ app }) => {
  await app.load(model('mine'), 'ok');
  await expect(app.models).toContainText('mine');
});

test('a double click deletes one draft, and every delete can be undone', { tag: '@firefox' }, async ({ app, page }) => {
  await makeDrafts(app, 'ant', 'bee', 'cat');
  await app.models.click();
  await page.getByRole('button', { name: /^Delete.*cat/ }).dblclick();
  await expect(names(page)).toHaveText(['bee', 'ant']);
  await page.getByRole('button', { name: /^Delete.*bee/ }).click();
  for (const _ of ['cat', 'bee']) await app.press('Restore');
  await page.reload();
  await app.models.click();
  await expect(names(page)).toHaveText(['cat', 'bee', 'ant']);
});

test('limits, options and parameters outlast a reload and the opening of a draft', async ({ app, page }) => {
  await app.setOption(/Memory budget/, '100');
  await app.parameter('N').fill('3');
  await page.keyboard.press('Enter');
  await page.reload();
  await expect(app.parameter('N')).toHaveValue('3');
  await makeDrafts(app, 'ant', 'bee');
  await app.pick(/^ant/);
  await app.press('Options');
  await expect(page.getByLabel(/Memory budget/)).toHaveValue('100');
});

test('the warning of a full storage stays until the text is saved', async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`${key++}`, 'x'.repeat(size));
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await app.load(model('ant'), 'ok');
  await app.press('Check all paths');
  await app.expectVerdict('ok');
  await expect(page.getByRole('alert')).toBeVisible();
  await page.evaluate(() => localStorage.clear());
  await app.paste(model('bee'));
  await expect(page.getByRole('alert')).toHaveCount(0);
});
