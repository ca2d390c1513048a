// Blocking, preemption, store buffers, power loss, and comparing outputs.
import { expect, test } from './playground.js';

const ADDING = `def add():
    heap.x += 1

def main():
    heap.x = 0
    sys_spawn(add)
    sys_spawn(add)
    sys_join()
    print(heap.x)
`;

async function choose(app, label, value) {
  await app.press('Options');
  await app.page.getByLabel(label).selectOption(value);
  await app.page.keyboard.press('Escape');
}

test('a deadlock on locks draws its cycle, and the inspector says who is blocked', async ({ app, page }) => {
  await app.load(
    `from threading import Lock, Thread
red, blue = Lock(), Lock()
def both(first, second):
    with first, second: pass
Thread(target=both, args=(red, blue)).start()
Thread(target=both, args=(blue, red)).start()
`,
    'findings',
  );
  await expect(app.banner).toContainText('waiting for blue, which t3 holds');
  await expect(page.getByRole('img', { name: 'Who waits for whom: t2 → t3 → t2' })).toBeVisible();
  await app.press('Show me');
  await expect(app.inspector.getByRole('group', { name: 't3' })).toContainText('Blocked, waiting for red');
  await expect(app.choices).toHaveCount(0);
});

test('an option changes the verdict, stays with its draft, and not with the next example', async ({ app, page }) => {
  await app.load(ADDING, 'ok');
  await choose(app, 'Preemption', 'on');
  await expect(app.banner).toContainText('Race on heap.x');
  await page.reload();
  await expect(app.banner).toContainText('Race on heap.x');
  await app.pick('Hello with fork');
  await expect(page.locator('.system')).toHaveCount(0);
});

test('a store waits in its buffer until it is flushed', async ({ app }) => {
  await app.load(`# tessera: memory=tso\n${ADDING}`, 'ok');
  await app.choose('main', 'spawn', 'spawn', 'heap.x += 1');
  await expect(app.inspector.locator('.stores')).toContainText('heap.x = 1');
  await app.choose('flush heap.x = 1');
  await expect(app.inspector.locator('.stores')).toHaveCount(0);
  await expect(app.inspector.locator('.heap')).toContainText('x = 0 1');
});

test('the tasks of an event loop have cards', async ({ app }) => {
  const source = `import asyncio
async def work(label):
    await asyncio.sleep(1)
async def main():
    await asyncio.gather(work('a'), work('b'))
asyncio.run(main())
`;
  await app.load(source, 'ok');
  await app.choose('main', 't1', 't1');
  await expect(app.inspector.locator('.task')).toHaveCount(3);
  await expect(app.inspector.getByRole('group', { name: 'Task-3' })).toContainText("label = 'b'");
});

test('zombies are shown, and a power loss starts recovery', async ({ app }) => {
  await app.load(
    `# tessera: crashes=1
def recover():
    sys_write('mended')
def main():
    if sys_fork() == 0:
        sys_exit(7)
    sys_sched()
    sys_bwrite('a', 1)
    sys_sync()
`,
    'ok',
  );
  await app.choose('main', 'fork', 't2', 'exit');
  await expect(app.inspector.getByRole('region', { name: 'Process 1002' })).toContainText(/zombie.*status: 7/s);
  await app.choose('t1', 'bwrite', 'power loss: keeps all', 'recover', 'write');
  await expect(app.inspector.locator('.persisted')).toContainText('a = 1');
  await expect(app.inspector).toContainText('mended');
});

const UNSYNCED = `def recover():
    assert sys_bread('valid') is None or sys_bread('data')
def main():
    sys_bwrite('data', 'new')
    sys_bwrite('valid', True)
`;

test('a recover() that cannot run is pointed out, and the power can fail at the end', async ({ app, page }) => {
  const verdict = page.locator('tessera-verdict');
  await app.load(UNSYNCED, 'ok');
  await expect(verdict).toContainText('recover() never runs');

  await app.load(`# tessera: crashes=1\n${UNSYNCED}`, 'findings');
  await expect(verdict).not.toContainText('never runs');
  await app.choose('main', 'bwrite', 'bwrite');
  await expect(app.inspector).toContainText('finished');
  await app.choose('shutdown');
  await app.expectStep(4, 4);
});

test('pasted outputs and a pasted specification are held against the model', async ({ app, page }) => {
  await app.load(`# tessera: preempt racy=x\n${ADDING}`, 'ok');
  await app.tab('Outputs');
  const panel = page.locator('tessera-compare');
  await panel.getByText('Compare with').click();
  await panel.getByRole('textbox').fill('2\r\n2 \n21\n');
  await app.press('Compare');
  await expect(panel.getByRole('row')).toHaveText([/21\s+The model cannot produce this/, /2\s+Possible, seen 2 times/]);
  await expect(panel.locator('mark').first()).toHaveText('2');

  await app.press('A specification');
  await panel.getByRole('textbox').fill('def main(): print(2)');
  await app.press('Compare');
  await expect(panel).toContainText('cannot produce 1 output');
  await panel.getByRole('button', { name: 'Show me' }).click();
  await expect(app.inspector.locator('.console')).toHaveText('1');
});
