// The page that `tessera grade --format html` writes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { among, temporaryFolder } from '../../support.js';
import { Playground } from '../playground.js';

const HARNESS = `import threading
from submission import Counter
class Plain:
    n = 0
    def next(self):
        self.n += 1
        return self.n
counter = linearizable(Counter(), Plain())
for _ in 'ab': threading.Thread(target=counter.next).start()
`;
const counter = (body) =>
  `import threading\nclass Counter:\n    n, lock = 0, threading.Lock()\n    def next(self):\n${body}`;
const MARKUP = '<img src=x onerror=alert(1)>';

test('each failure opens on its trace, offline, and names and messages stay text', async ({ page }) => {
  const files = {
    'right.py': counter('        with self.lock:\n            self.n += 1\n            return self.n\n'),
    'late.py': counter('        with self.lock: self.n += 1\n        with self.lock: return self.n\n'),
    '<b>.py': counter(`        raise ValueError('${MARKUP}')\n`),
  };
  const path = join(temporaryFolder(), 'marks.html');
  const run = among({ 'harness.py': HARNESS, ...files });
  writeFileSync(path, run(`grade harness.py ${Object.keys(files).join(' ')} --format html`).stdout);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  const [app, rows] = [new Playground(page), page.locator('tessera-marks li')];
  await expect(rows).toHaveText([/right.py\s+pass/, /late.py\s+fail/, /<b>.py\s+fail/]);
  await expect(app.editor).toContainText('with self.lock: return');
  await expect(page.locator('tessera-timeline')).toContainText('next() → 2');
  await rows.last().getByRole('button').first().click();
  await expect(app.banner).toContainText(MARKUP);
  await expect(app.position).toHaveText(/step ([1-9]\d*) of \1$/);
  await expect(page.locator('img')).toHaveCount(0);
});
