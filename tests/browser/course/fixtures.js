import { test as base, expect } from '../playground.js';

export { expect };

/** `course.open` goes to a lesson by its link. */
export const test = base.extend({
  course: ({ app, page, site }, use) =>
    use({
      task: page.locator('tessera-task'),
      solved: page.locator('tessera-task .solved'),
      async open(id) {
        await page.goto(`${site}#lesson=${id}`);
        await expect(this.task).toBeVisible();
        await app.expectVerdict('unchecked');
      },
      async predict(text) {
        await page.getByLabel('The outputs').fill(text);
        await app.press('Check my answer');
      },
      /** Takes each step by its button. */
      async schedule(choices) {
        for (const [taken, choice] of choices.entries()) {
          await app.choices.nth(choice).click();
          await app.expectStep(taken + 1);
        }
      },
    }),
});
