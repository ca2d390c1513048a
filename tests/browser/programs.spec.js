// Input, arguments, standard error and several files on the page.
import AxeBuilder from '@axe-core/playwright';
import { MILLION, SAVING } from '../node/models.js';
import { expect, linkTo, Playground, test } from './publish/fixtures.js';

const BANK = 'balance = 0\ndef deposit():\n    global balance\n    balance += 1\n';
const TELLERS = 'import bank, threading\nfor _ in range(2):\n    threading.Thread(target=bank.deposit).start()\n';
const WHOLE = {
  source: 'import a, sys\nprint(a.text, repr(sys.stdin.read()), sys.argv[1:])\n',
  options: { stdin: '<b>\n\n"', args: ['a b', `"'`, ''], files: { 'a.py': "text = '</pre>&amp;'\n" } },
};
const WHOLE_OUTPUT = String.raw`</pre>&amp; '<b>\n\n"' ['a b', '"\'', '']`;

const consoleOf = (page) => page.locator('.console');
const shownFile = (page) => page.locator('tessera-file-tabs').getByRole('tab', { selected: true });

async function expectRunToPrint(app, text) {
  await app.expectVerdict('ok');
  await app.press('Run one');
  await expect(consoleOf(app.page)).toContainText(text);
}

test('standard error is marked in its place on the console, and follows the trace', async ({ app, page, site }) => {
  await app.visit(site + linkTo({ source: "import sys\nprint('你')\nprint('<i>', file=sys.stderr)\nprint('b')\n" }));
  await expectRunToPrint(app, '你\n<i>\nb');
  await expect(consoleOf(page).locator('.stderr')).toHaveText('<i>');
  await app.tab('Timeline');
  await expect(page.locator('.step .call', { hasText: 'stderr' })).toContainText("stderr '<i>");
  await app.press('Step back');
  await expect(consoleOf(page).locator('.stderr mark')).toHaveText('<i>');
  await app.press('Step back');
  await expect(consoleOf(page)).toHaveText('你');
});

test('fields appear for a program that reads them, and a draft keeps them', async ({ app, page, site }) => {
  await app.visit(site);
  await expect(page.locator('tessera-invocation-fields label, tessera-file-tabs nav')).toHaveCount(0);
  await app.load('import sys\nn = int(input())\ndef main():\n    print(n + 1, sys.argv[1:])\n', 'problem');
  await expect(app.banner).toContainText('Line 2 reads input');
  await app.parameter('Input').fill('41');
  await app.parameter('Arguments').pressSequentially('-n "a b" ');
  await expect(app.parameter('Arguments')).toHaveValue('-n "a b" ');
  await expectRunToPrint(app, "42 ['-n', 'a b']");
  await page.reload();
  await expectRunToPrint(app, "42 ['-n', 'a b']");
});

test('a missing module gets a tab, and its finding is shown there', async ({ app, page, site }) => {
  await app.visit(site);
  await app.load(TELLERS, 'incomplete');
  await app.press('Add bank.py');
  await expect(shownFile(page)).toContainText('bank.py');
  await app.paste(BANK);
  await expect(app.banner).toContainText('bank.balance on line 4 of bank.py');
  await expect(page.locator('.cm-line').nth(3).locator('.cm-lintRange-error')).not.toHaveCount(0);
  await app.tab('Main file');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
  await app.press('Show me');
  await expect(shownFile(page)).toContainText('bank.py');
  await expect(page.locator('.cm-line.running')).toContainText('balance += 1');
  await expect(app.inspector).toContainText('deposit, line 4 of bank.py');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await app.tab('Main file');
  await expect(app.editor).toContainText('import bank');
  await page.reload();
  await expect(app.banner).toContainText('line 4 of bank.py');
});

test('a breakpoint belongs to its file', async ({ app, page, site }) => {
  await app.visit(
    site + linkTo({ source: 'import bank\n\n\nprint()\nbank.deposit()\n', options: { files: { 'bank.py': BANK } } }),
  );
  await app.tab('bank.py');
  await page.locator('.cm-lineNumbers').getByText('4', { exact: true }).click();
  await app.tab('Main file');
  await expect(page.locator('.breakpoint')).toHaveCount(0);
  await page.keyboard.press(']');
  await expect(page.locator('tessera-choices')).toContainText('before line 4 of bank.py');
});

test('files are added, renamed and removed, with a way back', async ({ app, page, site }) => {
  await app.visit(site + linkTo({ source: 'import a\nprint(a.x)\n' }));
  await app.pick('Add a file to import');
  await app.paste('x = 7');
  await app.press('Rename');
  await app.parameter('File name').fill('not a name');
  await page.keyboard.press('Enter');
  await expect(app.parameter('File name')).toHaveJSProperty('validity.valid', false);
  await app.parameter('File name').fill('a');
  await page.keyboard.press('Enter');
  await expectRunToPrint(app, '7');
  await app.press('Remove a.py');
  await app.expectVerdict('incomplete');
  await expect(page.locator('tessera-file-tabs nav')).toHaveCount(0);
  await app.press('Undo');
  await expectRunToPrint(app, '7');
});

test('of several files opened at once, the main one is that which no other imports', async ({ app, page, site }) => {
  await app.visit(site);
  const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page
    .locator('tessera-header input[type=file]')
    .setInputFiles([file('bank.py', BANK), file('tellers.py', TELLERS)]);
  await expect(app.banner).toContainText('line 4 of bank.py');
  await expect(app.editor).toContainText('import bank');
});

test('a shared link and the embedded widget hold all of a program', async ({ app, page, site, context }) => {
  await app.visit(site + linkTo(WHOLE));
  await app.press('Share');
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  for (const address of [link, `${site}embed.html${new URL(link).hash}`]) {
    const other = new Playground(await context.newPage());
    await other.page.goto(address);
    await expectRunToPrint(other, WHOLE_OUTPUT);
  }
});

test('a tab gives the program a file to open, and is plain text', async ({ app, page, site }) => {
  await app.visit(site + linkTo({ source: "print(open('in.txt').read())\n", options: { files: { 'in.txt': '' } } }));
  await page.getByRole('tab', { name: 'in.txt' }).click();
  await app.editor.pressSequentially('def (a', { delay: 30 });
  await expect(app.editor).toHaveText('def (a');
  await expectRunToPrint(app, 'def (a');
});

test('a power loss says what became of each change, and the files are shown', async ({ app, site }) => {
  await app.visit(site + linkTo({ source: SAVING }));
  await expect(app.banner).toContainText('the renaming of new to saved');
  await app.press('Show me');
  await expect(app.inspector).toContainText(/Files\s*saved/);
});

test('a run of a million rounds shows its output and the end of its trace', async ({ app, page, site }) => {
  await app.visit(site + linkTo({ source: MILLION }));
  await app.press('Run one');
  await expect(consoleOf(page)).toHaveText('1000000');
  await expect(app.notice).toContainText('its start was dropped');
  await app.press('Step back');
  await expect(consoleOf(page)).not.toContainText('1000000');
});
