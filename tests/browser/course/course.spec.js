import AxeBuilder from '@axe-core/playwright';
import { example } from '../playground.js';
import { expect, test } from './fixtures.js';

const FIXED = example('condition-variable').replace('if heap.items', 'while heap.items');

test('changing what a task keeps does not pass, but comments and helpers do', async ({ app, course }) => {
  await course.open('condition-variable');
  const start = example('condition-variable');
  for (const [cheat, name] of [
    [start.replace(/ +assert .*\n/, '').replace(/@at_end.*/s, ''), 'consumer'],
    [FIXED.replace(/@at_end.*/s, ''), 'all_consumed'],
    [start.replaceAll('    sys_spawn(consumer)\n', '').replace('sys_spawn(producer)', 'pass'), 'main'],
    [`${start}\ndef sys_spawn(f): pass\n`, 'sys_spawn'],
    [`# tessera: racy=items\n${FIXED}`, '# tessera:'],
  ]) {
    await app.load(cheat, 'ok');
    await expect(course.task).toContainText(`${name} is not as the task gave it`);
    await expect(course.solved).toHaveCount(0);
  }
  const helped = FIXED.replace('heap.items == 0:', 'is_empty():').replace('items -= 1', 'items-=1  # 取走');
  await app.load(`def is_empty():\n    return not heap.items\n\n${helped}`, 'ok');
  await expect(course.solved).toBeVisible();
});

test('a smaller parameter does not pass', async ({ app, course }) => {
  await course.open('specification');
  await app.parameter('SIZE').fill('9');
  await app.expectVerdict('ok');
  await expect(course.task).toContainText('SIZE is not as the task gave it');
});

test('a prediction is read as people type it, and each miss has a trace', async ({ app, course }) => {
  await course.open('states');
  await app.press('Start the task');
  await course.predict(' ');
  await expect(course.task).toContainText('Write the outputs that you expect first');
  await app.expectVerdict('unchecked');
  await course.predict('4, 5, 7');
  await expect(course.task.locator('tr')).toHaveText([/6\s+Missed/, /8\s+Missed/, /7\s+Impossible/, /4\s+Right/, /5/]);
  await course.task.getByRole('button', { name: 'Show me' }).first().click();
  await app.expectStep(5, 5);
  await course.predict("４，5、'6' 8 8\n");
  await expect(course.solved).toBeVisible();
});

test('a schedule counts only when it is taken by hand', async ({ app, course }) => {
  await course.open('timer');
  await app.press('Start the task');
  await course.schedule([0, 1, 0]);
  await expect(course.task).toContainText('ended without that failure');
  await course.task.getByText('Solution', { exact: true }).click();
  await app.press('Show a shortest way');
  await app.expectStep(4, 4);
  await expect(course.task).toContainText('not taken by hand');
  await app.press('To the start');
  await app.expectStep(0, 4);
  await app.press('Play');
  await app.expectStep(4, 4);
  await expect(course.task).toContainText('not taken by hand');
  await expect(course.solved).toHaveCount(0);
});

test('an answer that fits only the given input is told of the hidden variation', async ({ app, course }) => {
  await course.open('zombies');
  await app.load(example('zombies').replace(/(def collect.*\n)(?: .*\n)+/, '$1    return sum(heap.jobs)\n'), 'ok');
  await expect(course.task).toContainText('fails in a hidden variation');
  await expect(course.solved).toHaveCount(0);
});

test('in Chinese, the comments of a model are too, and change back', async ({ app, course }) => {
  await course.open('signal-race');
  await app.press('中文');
  await expect(app.editor).toContainText(/pause\(\); +\/\/ \p{Script=Han}/u);
  await expect(course.task).not.toContainText('与任务给定的不同');
  await app.press('English');
  await expect(app.editor).toContainText('until a handler runs');
});

test('the first visit offers a tour, once, and loads no lesson', async ({ app, page }) => {
  expect(await page.evaluate(() => performance.getEntries().filter(({ name }) => name.includes('course')))).toEqual([]);
  await app.press('Take the one-minute tour');
  for (let stop = 1; stop < 5; stop++) {
    await expect(page.getByRole('dialog')).toContainText(`${stop} / 5`);
    await expect(page.locator('[data-spotlight]')).toHaveCount(1);
    await app.press('Next');
  }
  await app.expectStep(3, 7);
  await app.press('Start the course');
  await expect(page.getByRole('heading', { name: '1. A program is a state machine' })).toBeFocused();
  await app.press('Close, and go to the playground');
  await page.reload();
  await expect(app.editor).toContainText('ROUNDS');
  await expect(page.locator('tessera-course aside, tessera-tour .row')).toHaveCount(0);
});

test('a lesson follows the language, links lead within the reference, and axe is content', async ({
  app,
  course,
  page,
  site,
}) => {
  await course.open('pipes');
  await app.paste(`# mine\n${example('pipes')}`);
  await app.press('中文');
  await expect(course.task).toContainText('修好');
  await expect(app.editor).toContainText('# mine');
  for (const address of ['lesson=pipes', 'course', 'lesson=<b>', 'reference=models']) {
    await page.goto(`${site}#${address}`);
    const { violations } = await new AxeBuilder({ page }).include('tessera-course').analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }
  await page.getByRole('link', { name: '进程、阻塞' }).click();
  await page.getByRole('link', { name: '最多可以断电几次' }).click();
  await expect(page.getByRole('heading', { name: '断电', exact: true })).toBeInViewport();
});
