import { example } from '../playground.js';
import { expect, test } from './fixtures.js';

test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

test('a task, its choices and its result are on one screen', async ({ app, course, page }) => {
  await course.open('timer');
  await app.press('Start the task');
  await expect(course.task).toBeInViewport({ ratio: 0.99 });
  await expect(app.choices.first()).toBeInViewport({ ratio: 0.99 });
  await course.open('condition-variable');
  await app.load(example('condition-variable').replace('if heap.items', 'while heap.items'), 'ok');
  await course.task.evaluate((task) => task.scrollIntoView());
  await expect(course.solved).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator('tessera-editor')).toBeInViewport({ ratio: 0.9 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('the tour stays clear of the step bar', async ({ app, page }) => {
  await app.press('Take the one-minute tour');
  for (let stop = 1; stop <= 5; stop++) {
    await expect(page.getByRole('dialog')).toContainText(`${stop} / 5`);
    const [tour, bar] = await Promise.all(
      [page.getByRole('dialog'), page.locator('tessera-scrubber')].map((it) => it.boundingBox()),
    );
    expect(tour.y + tour.height).toBeLessThanOrEqual(bar.y);
    const layers = await page
      .locator('[data-spotlight], tessera-scrubber')
      .evaluateAll((panes) => panes.map((it) => Number(getComputedStyle(it).zIndex)));
    expect(layers.at(-1), 'the step bar is on top').toBe(Math.max(...layers));
    await expect(page.locator('[data-spotlight]')).toBeInViewport();
    if (stop < 5) await app.press('Next');
  }
});
