import { expect, test } from './playground.js';

const LACKING = 'import ctypes\ndef main():\n    if sys_choose([0, 1]):\n        ctypes.c_int(1)\n';

test('what Tessera lacks is shown without blame, with what to write instead', async ({ app, page }) => {
  await app.load(LACKING, 'incomplete');
  await expect(app.banner).toHaveClass(/neutral/);
  await expect(app.banner).toContainText('Line 4 needs something that Tessera lacks');
  await expect(app.banner).toContainText('plain numbers and lists');
  await expect(app.button('Keep going')).toHaveCount(0);
  await expect(page.locator('.cm-line').nth(3).locator('.cm-lintRange-info')).not.toHaveCount(0);
  await app.press('Show me');
  await expect(app.currentNode).toHaveClass(/unsupported/);
  await expect(page.locator('tessera-choices')).toContainText('cannot follow this path');
  await expect(page.locator('.cm-lintRange-error, .failure, .node.failed, .node.doomed')).toHaveCount(0);
});

test('a run says where it could not be followed', async ({ app }) => {
  await app.load('def main():\n    chr(0xd800)\n', 'incomplete');
  await app.press('Run one');
  await expect(app.notice).toContainText('Line 2 needs something that Tessera lacks');
  await expect(app.notice).not.toHaveClass(/bad/);
});

test('it is listed beside real findings', async ({ app }) => {
  await app.load(`${LACKING}    assert False\n`, 'findings');
  await expect(app.banner).toContainText('The assertion on line 5 can fail');
  await expect(app.banner).toContainText('Line 4 needs something that Tessera lacks');
});

test('the time limit cuts the solver', async ({ app }) => {
  const inputs = "x, y = sys_symbolic('x', 2, 2**64), sys_symbolic('y', 2, 2**64)";
  const wait = 'for _ in range(40): sys_sched()';
  await app.load(
    `def main():\n    ${inputs}\n    ${wait}\n    assert x * y != (2**61 - 1) * (2**59 - 55)\n`,
    'incomplete',
  );
  await expect(app.banner).toContainText('too large for a quick check');
});

test('the outputs of a program that prints for ever are listed a page at a time', async ({ app }) => {
  await app.load("def main():\n    while sys_choose([1, 0]): print('x' * 99)\n", 'incomplete');
  await app.tab('Outputs');
  await expect(app.outputs).toHaveCount(50);
});
