import { ENDLESS, example, expect, test } from './playground.js';

const PROBLEMS = [
  ['a syntax error', 'def main():\n    x = 1 +\n    sys_sched()\n', 'Line 2: Syntax error'],
  ['a file that runs nothing', 'def other():\n    pass\n', 'defines things, but runs nothing'],
  [
    'an exception at the top level',
    'A = 1\nB = A / 0\ndef main():\n    pass\n',
    'Line 2: The top level raised an exception',
  ],
  ['an unsupported construct', 'x = 2j\n', 'Line 1 needs something that Tessera lacks'],
  ['an empty model', '\n', 'The model is empty'],
];

for (const [name, source, message] of PROBLEMS) {
  test(`${name} gets a message and leaves the text alone`, async ({ app }) => {
    await app.load(source, 'problem');
    await expect(app.banner).toContainText(message);
    expect(await app.text()).toBe(source);
  });
}

test('an exception is marked at its line and shown with its traceback', async ({ app, page }) => {
  await app.load('def main():\n    n = sys_choose([1, 0])\n    sys_write(1 // n)\n', 'findings');
  await expect(app.banner).toContainText('Line 3 can raise an exception');
  await expect(page.locator('.cm-line').nth(2).locator('.cm-lintRange-error')).not.toHaveCount(0);
  await app.press('Show me');
  await expect(page.locator('.failure')).toContainText('ZeroDivisionError');
  await expect(app.currentNode).toHaveClass(/failed/);
});

test('an undefined parameter gets a field', async ({ app }) => {
  await app.load('def main():\n    sys_write(K * 2)\n', 'problem');
  await expect(app.banner).toContainText('Line 2: A parameter needs a value');
  await expect(app.parameter('K')).toHaveAttribute('aria-invalid', 'true');
  await app.parameter('K').fill('21');
  await app.expectVerdict('ok');
  await app.tab('Outputs');
  await expect(app.outputs).toHaveText([/42/]);
});

test('rewriting a constant in the code takes over from its field', async ({ app }) => {
  await app.load('K = 1\ndef main():\n    sys_write(K)\n', 'ok');
  await app.tab('Outputs');
  await app.parameter('K').fill('55');
  await expect(app.outputs).toHaveText([/55/]);
  await app.load('K = 77\ndef main():\n    sys_write(K)\n', 'ok');
  await expect(app.outputs).toHaveText([/77/]);
});

test('full-width punctuation is named, and replaced on request', async ({ app }) => {
  await app.load("def main（）：\n    sys_write('你好，世界')\n", 'problem');
  await expect(app.banner).toContainText('Line 1');
  await expect(app.banner).toContainText('（');
  await app.press('Replace them');
  await app.expectVerdict('ok');
  expect(await app.text()).toBe("def main():\n    sys_write('你好，世界')\n");
});

/** Makes the engine's workers misbehave from their next search slice on. New workers are sound. */
async function sabotage(page, fault) {
  for (const worker of page.workers()) {
    await worker.evaluate((kind) => {
      const apply = Reflect.apply;
      Reflect.apply = (method, ...rest) => {
        if (method.name !== 'search') return apply(method, ...rest);
        if (kind === 'trap') throw new WebAssembly.RuntimeError('unreachable');
        for (;;);
      };
    }, fault);
  }
}

test('after a trap the worker is restarted, and the text and the trace are kept', async ({ app, page }) => {
  await app.load(ENDLESS, 'incomplete');
  await app.choose('main', 't1');
  await sabotage(page, 'trap');
  await app.press('Keep going');
  await expect(app.notice).toContainText('The engine failed and was restarted');
  expect(await app.text()).toBe(ENDLESS);
  await app.expectStep(2, 2);
  await app.choose('t1');
  await app.load(example('hello-fork'), 'ok');
});

test('Stop works when the worker does not answer', async ({ app, page }) => {
  await app.load(ENDLESS, 'incomplete');
  await sabotage(page, 'hang');
  await app.press('Keep going');
  await app.press('Stop');
  await expect(app.banner).toContainText('Incomplete: stopped');
  await expect(app.notice).toContainText('restarted to stop it');
  await app.choose('main', 't1');
});
