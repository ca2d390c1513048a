import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './playground.js';

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in any view, ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await app.pick('An append torn by a crash');
    await app.press('Show me');
    await app.press('Step back');
    await app.press('Find a state');
    for (const view of ['Graph', 'Timeline', 'Outputs', 'Profile']) {
      await app.tab(view);
      await expect(page.getByRole('tabpanel').locator('.node, .step, tbody tr').first()).toBeAttached();
      await expectAccessible(page);
    }
    await app.press('This trace');
    await app.press('Options');
    await expectAccessible(page);
  });
}

test('the theme can be switched, and is remembered', async ({ app, page }) => {
  const frame = page.locator('.themed');
  await expect(frame).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await app.press('Switch between light and dark');
  await page.reload();
  await expect(frame).toHaveCSS('background-color', 'rgb(19, 26, 39)');
});

test('the keyboard alone steps, checks, sets a breakpoint and walks the graph', async ({ app, page }) => {
  const tabTo = async (target, key = 'Tab') => {
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((element) => element.getRootNode().activeElement === element)) return;
      await page.keyboard.press('Escape');
      await page.keyboard.press(key);
    }
    throw new Error('Tab never got there');
  };
  for (const [index, key] of ['1', '1', '1', '2'].entries()) {
    await page.keyboard.press(key);
    await app.expectStep(index + 1);
  }
  await expect(app.currentNode).toContainText('t3 L6');

  await tabTo(app.editor);
  await page.keyboard.press('F9');
  await expect(page.locator('.breakpoint')).toHaveCount(1);
  await tabTo(app.currentNode.locator('.state'));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(app.currentNode).toContainText('t3 L6');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(app.position).not.toHaveText('step 4 of 4');

  await tabTo(page.getByRole('tab', { name: 'Graph' }), 'Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.step.current')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(app.notice).toContainText('This run finished');
});

test('keys that arrive before the last step is drawn are all taken, in order', async ({ app, page }) => {
  const pressAtOnce = (...keys) =>
    page.locator('.themed').evaluate((frame, keys) => {
      for (const key of keys) frame.dispatchEvent(new KeyboardEvent('keydown', { key, cancelable: true }));
    }, keys);
  await pressAtOnce('1', '1', '1', '2');
  await app.expectStep(4, 4);
  await expect(app.currentNode).toContainText('t3 L6');
  await pressAtOnce('ArrowRight', 'ArrowRight', 'Home', '8', 'ArrowRight');
  await app.expectStep(1, 6);
  await pressAtOnce('ArrowLeft', 'End', 'ArrowLeft');
  await app.expectStep(5, 6);
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the page and its findings are in Chinese, until English is chosen', async ({ app, page }) => {
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expect(app.banner).toContainText('nothing_lost 可能不成立：运行结束时 heap.total = 1');
    await app.pick('哲学家就餐');
    await expect(app.banner).toContainText('死锁：t2、t3、t4 可能永远卡住');
    await app.press('English');
    await expect(app.banner).toContainText('Deadlock');
    await page.reload();
    await expect(app.button('Check all paths')).toBeVisible();
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });

  test('nothing overflows, and touch steps and selects', async ({ app, page }) => {
    await app.button('Show me').tap();
    await expect(app.currentNode).toBeInViewport();
    await app.button('Step back').tap();
    await app.expectStep(6, 7);
    await page.locator('.node.final.on-trace').tap();
    await app.expectStep(7, 7);
    for (const view of ['Timeline', 'Outputs', 'Profile']) {
      await page.getByRole('tab', { name: view }).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
    await app.models.tap();
    await expect(app.button('New model')).toBeInViewport({ ratio: 1 });
    await app.button('Lost update').scrollIntoViewIfNeeded();
    await expect(app.button('Lost update')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  });
});
