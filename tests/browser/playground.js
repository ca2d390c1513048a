// The playground as a user sees it, for the page's tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { readChapters } from '../../scripts/course/lessons.js';
import { dist, root, serveFolder } from '../support.js';

export { expect };

export const examples = readChapters(join(root, 'examples')).flatMap((chapter) => chapter.lessons);
export const example = (id) => examples.find((lesson) => lesson.id === id).source;

/** Never finishes, and never repeats a state. */
export const ENDLESS = 'def main():\n    n = 0\n    while True:\n        n += 1\n        sys_sched()\n';

export class Playground {
  constructor(page) {
    this.page = page;
    this.models = page.locator('.models > [popovertarget]');
    this.editor = page.locator('.cm-content');
    this.banner = page.locator('.banner');
    this.notice = page.locator('.notice');
    this.nodes = page.locator('.node');
    this.currentNode = page.locator('.node.current');
    this.choices = page.locator('.choice');
    this.inspector = page.locator('tessera-inspector');
    this.position = page.locator('tessera-scrubber output');
    this.outputs = page.locator('tessera-outputs tbody tr');
  }

  async visit(url) {
    await this.page.goto(url);
    await expect(this.banner).not.toHaveAttribute('data-verdict', 'loading');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  parameter(name) {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  press(name) {
    return this.button(name).first().click();
  }

  tab(name) {
    return this.page.getByRole('tab', { name }).click();
  }

  expectVerdict(verdict) {
    return expect(this.banner).toHaveAttribute('data-verdict', verdict);
  }

  expectStep(position, length) {
    return expect(this.position).toHaveText(
      length === undefined ? new RegExp(`^step ${position} of`) : `step ${position} of ${length}`,
    );
  }

  /** Replaces the editor's text as a paste does. */
  async paste(source) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      // Firefox's ClipboardEvent drops the data that it is given.
      editor.dispatchEvent(Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData }));
    }, source);
  }

  async load(source, verdict) {
    await this.paste(source);
    await this.expectVerdict(verdict);
  }

  async text() {
    return (await this.page.locator('.cm-line').allTextContents()).join('\n');
  }

  async pick(name) {
    await this.models.click();
    await this.page.locator('.models').getByRole('button', { name }).first().click();
    await expect(this.banner).not.toHaveAttribute('data-verdict', 'loading');
  }

  /** Takes the next steps by the text on their buttons. */
  async choose(...texts) {
    for (const text of texts) {
      const taken = Number((await this.position.textContent()).match(/\d+/)[0]);
      await this.choices.filter({ hasText: text }).first().click();
      await this.expectStep(taken + 1);
    }
  }

  async setOption(label, value) {
    await this.press('Options');
    await this.page.getByLabel(label).fill(value);
    await this.page.keyboard.press('Enter');
    await this.page.keyboard.press('Escape');
  }

  async download(menu, item) {
    await menu.click();
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(item)]);
    return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
  }

  export(item) {
    return this.download(this.button('Export'), item);
  }
}

/** `app` has the first example open. An uncaught error or a request to another origin fails the test. */
export const test = base.extend({
  serviceWorkers: 'block',
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serveFolder(join(dist, 'site'));
      await use(server.url);
      await server.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ page, site }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(site)) faults.push(request.url());
    });
    const app = new Playground(page);
    await app.visit(site);
    await app.expectVerdict('findings');
    await use(app);
    expect(faults).toEqual([]);
  },
});
