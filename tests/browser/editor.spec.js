import { example, expect, Playground, test } from './playground.js';

const model = (word) => `def main():\n    sys_write('${word}')\n`;
const file = (name, content) => ({ name, mimeType: 'text/x-python', buffer: Buffer.from(content) });
const drafts = (page) => page.locator('.draft .item');

test('system calls, decorators and heap attributes are completed', async ({ app, page }) => {
  await app.editor.click();
  for (const [typed, offered] of [
    ['sys_cr', 'sys_crash'],
    ['@always', 'always_eventually'],
    ['heap.t', 'total'],
  ]) {
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type(`\n${typed}`);
    await expect(page.getByRole('listbox').getByRole('option').first()).toContainText(offered);
    await page.getByRole('listbox').getByRole('option').first().click();
  }
  expect(await app.text()).toMatch(/sys_crash\(\)\s+@always_eventually\s+heap.total$/);
});

test('hovering explains system calls, decorators and heap attributes', async ({ app, page }) => {
  for (const [word, help] of [
    ['sys_sched', 'Lets any live thread run next'],
    ['at_end', 'whenever every thread has finished'],
    ['total', 'Assigned on lines 7, 10'],
  ]) {
    const point = await app.editor.evaluate((editor, wanted) => {
      const texts = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
      while (!texts.nextNode().data.includes(wanted));
      const range = new Range();
      range.setStart(texts.currentNode, texts.currentNode.data.indexOf(wanted) + 1);
      const { x, y } = range.getBoundingClientRect();
      return [x + 4, y + 8];
    }, word);
    await page.mouse.move(...point);
    await expect(page.locator('.help')).toContainText(help);
  }
});

test('a file as Windows saves it opens, and is saved again', async ({ app, page }) => {
  await page
    .locator('input[type=file]')
    .setInputFiles(file('作业.py', `\ufeff${model('你好').replaceAll('\n', '\r\n')}`));
  await app.expectVerdict('ok');
  const saved = await app.download(app.models, 'Save as .py');
  expect([saved.name, String(saved.content)]).toEqual(['作业.py', model('你好')]);
});

test('a dropped file opens', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.py'));
    return transfer;
  }, model('dropped'));
  await app.editor.dispatchEvent('drop', { dataTransfer });
  await app.expectVerdict('ok');
  expect(await app.text()).toBe(model('dropped'));
});

test('a file that is not UTF-8, is empty or is huge is refused, and the text stays', async ({ app, page }) => {
  for (const [content, message] of [
    [[0x23, 0xc4, 0xe3, 0xba, 0xc3], 'is not UTF-8'],
    ['', 'is empty'],
    ['#'.repeat(5 * 2 ** 20), 'is too large'],
  ]) {
    await page.locator('input[type=file]').setInputFiles(file('bad.py', content));
    await expect(app.notice).toContainText(`bad.py ${message}`);
    expect(await app.text()).toBe(example('lost-update'));
  }
});

test('a draft survives a reload and the picking of an example', async ({ app, page }) => {
  await app.paste(model('mine'));
  await page.reload();
  await app.expectVerdict('ok');
  expect(await app.text()).toBe(model('mine'));
  await app.pick('Hello with fork');
  await app.paste(model('second'));
  await app.pick(/^sys_write..mine/);
  expect(await app.text()).toBe(model('mine'));
  await app.pick(/^sys_write..second/);
  expect(await app.text()).toBe(model('second'));
});

test('two tabs that edit one draft keep both texts', async ({ app, page, context, site }) => {
  await app.paste(model('shared'));
  const other = new Playground(await context.newPage());
  await other.visit(site);
  expect(await other.text()).toBe(model('shared'));
  await other.paste(model('right'));
  await app.paste(model('left'));
  await app.models.click();
  await expect(drafts(page)).toHaveCount(2);
  await drafts(page).last().click();
  await expect.poll(() => app.text()).toBe(model('right'));
});

test('deleting a draft can be undone', async ({ app, page }) => {
  await app.paste(model('mine'));
  await app.pick('Hello with fork');
  await app.models.click();
  await app.press("Delete the draft sys_write('mine')");
  await expect(drafts(page)).toHaveCount(0);
  await page.keyboard.press('Escape');
  await app.press('Undo');
  await app.pick(/^sys_write..mine/);
  expect(await app.text()).toBe(model('mine'));
});

test('a browser that will not store a draft says so', async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await app.load(model('mine'), 'ok');
  await expect(app.notice).toContainText('would not store the draft');
});

test('at a person’s pace Enter is a new line, and Tab completes', { tag: '@firefox' }, async ({ app, page }) => {
  await app.editor.click();
  await page.keyboard.press('ControlOrMeta+a');
  for (const line of ['import threading', 'N = 1', 'x = N']) {
    await page.keyboard.type(line, { delay: 60 });
    await page.waitForTimeout(400);
    await page.keyboard.press('Enter');
  }
  await page.keyboard.type('sys_sch', { delay: 60 });
  await expect(page.getByRole('listbox')).toBeVisible();
  await page.waitForTimeout(400);
  await page.keyboard.press('Tab');
  expect(await app.text()).toBe('import threading\nN = 1\nx = N\nsys_sched()');
});
