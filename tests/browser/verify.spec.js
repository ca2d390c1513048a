import { expect, test } from './playground.js';

const counter = (add) => `# tessera: racy=total
import threading
N = 100000
total, lock = 0, threading.Lock()
def add():
    global total
    for _ in range(N):
        ${add}
threads = [threading.Thread(target=add) for _ in range(2)]
for thread in threads: thread.start()
for thread in threads: thread.join()
assert total == 2 * N
`;
const PATIENTLY = { timeout: 30_000 };

test('Check settles a program that prints for ever', async ({ app }) => {
  await app.load("import time\nwhile True:\n    print('tick')\n    time.sleep(1)\n", 'incomplete');
  await app.press('Check all paths');
  await expect(app.banner).toHaveAttribute('data-verdict', 'never-finishes', PATIENTLY);
  await expect(app.banner).toContainText('without regard to what it prints');
  await expect(app.button('Stop')).toHaveCount(0);
});

test('a shrunk check is not green, marks its cuts, and takes other sizes', async ({ app, page }) => {
  await app.load(counter('with lock: total += 1'), 'incomplete');
  await app.press('Check all paths');
  await expect(app.banner).toHaveAttribute('data-verdict', 'ok-shrunk', PATIENTLY);
  await app.press('Stop');
  await expect(app.banner).toHaveClass(/warn/);
  await expect(page.locator('.cm-line').nth(2).locator('.cm-lintRange-warning')).not.toHaveCount(0);
  const size = page.getByLabel('N = 100000 on line 3 is cut to');
  await size.fill('5');
  await size.press('Enter');
  await expect(app.button('Undo the cuts')).toBeVisible(PATIENTLY);
  await expect(app.banner).toHaveAttribute('data-verdict', 'ok-shrunk');
  await expect(size).toHaveValue('5');
});

test("a shrunk program's finding says so, and opens on its trace", async ({ app }) => {
  await app.load(counter('total += 1'), 'incomplete');
  await app.press('Check all paths');
  await expect(app.banner).toContainText('Found in a shrunk program', PATIENTLY);
  await app.press('Show me');
  await expect(app.currentNode).toHaveClass(/failed/, PATIENTLY);
  await expect(app.button('Undo the cuts')).toBeVisible();
});
