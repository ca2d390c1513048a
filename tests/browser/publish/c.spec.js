// C on the page, in links, in widgets and offline.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dist, temporaryFolder } from '../../support.js';
import { expect, linkTo, Playground, SITE, test } from './fixtures.js';

const FREED = `#include <pthread.h>
#include <stdlib.h>
#define USES 1
struct job { int uses; } *job;
void *work(void *unused) {
    job->uses += USES;
    return NULL;
}
int main(void) {
    pthread_t worker;
    job = calloc(1, sizeof *job);
    pthread_create(&worker, NULL, work, NULL);
    free(job);
    pthread_join(worker, NULL);
}
`;
const isEngineForC = (path) => /tessera_c|widget-c/.test(path);

test('pasted C is highlighted, checked and stepped, and only then is its engine downloaded', async ({
  app,
  page,
  serve,
}) => {
  const server = await serve(SITE);
  await app.visit(server.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  expect(server.requests.filter(isEngineForC)).toEqual([]);
  await app.paste(FREED);
  await expect(app.banner).toContainText('Line 6 can misuse memory');
  await expect(app.banner).toContainText('the block allocated at line 11, which was freed at line 13');
  await expect(app.parameter('USES')).toBeVisible();
  await expect(app.editor.locator('span', { hasText: /^struct$/ })).toBeVisible();
  await app.press('Show me');
  await expect(app.inspector).toContainText('<freed>');

  await server.close();
  await page.reload();
  await expect(app.banner).toContainText('Line 6 can misuse memory');
  await app.load('print(1)', 'ok');
});

test('a missing header gets a tab, and an error in it is at its line', { tag: '@firefox' }, async ({
  app,
  page,
  site,
}) => {
  await app.visit(site);
  await app.paste('#include "own.h"\nint main() { return ZERO; }');
  await app.press('Add own.h');
  await app.paste('\nint broken( {');
  await expect(app.banner).toContainText('Line 2 of own.h: Compile error');
  await app.load('#define ZERO 0', 'ok');
  await expect(page.getByRole('tab', { name: 'own.h' })).toBeVisible();
});

test('a link, the single file and an exported file hold C', async ({ app, page, site }) => {
  await app.visit(site + linkTo({ source: FREED, trace: ['main'], fine: true }));
  await app.expectVerdict('findings');
  await app.expectStep(1);
  const exported = join(temporaryFolder(), 'freed.html');
  writeFileSync(exported, (await app.export(/HTML/)).content);
  await app.visit(pathToFileURL(exported).href);
  await expect(app.banner).toContainText('can misuse memory');

  writeFileSync(exported, readFileSync(join(dist, 'tessera.html')));
  await page.reload();
  await app.load('int main() { }', 'ok');
});

test('a fenced block of C becomes a widget', { tag: '@firefox' }, async ({ page, serve, site }) => {
  const block = `// tessera: view=timeline\n${FREED}`.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const html = `<!doctype html><script src="${site}widget.js?fences"></script><pre><code class="language-c">${block}</code></pre>`;
  await page.goto((await serve(temporaryFolder(), { pages: { '/': html } })).url);
  await expect(new Playground(page.locator('tessera-model')).banner).toContainText('can misuse memory');
});

test('a fenced block that arrives in pieces becomes a whole widget', async ({ page, serve, site }) => {
  // Observers are told of what has been parsed before a script runs, as they are between two packets.
  const pause = '<script>document.currentScript.remove()</script>';
  const blocks = [`${pause}// tessera\nint main() { }`, `// tessera\nint main() { ${pause}}`];
  const html = `<!doctype html><script src="${site}widget.js?fences"></script>${blocks.map((it) => `<pre><code>${it}</code></pre>`).join('')}`;
  await page.goto((await serve(temporaryFolder(), { pages: { '/': html } })).url);
  await expect(page.locator('tessera-model .cm-content')).toHaveText(['int main() { }', 'int main() { }']);
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('findings and compile errors have no English but the names in the code', async ({ app, site }) => {
    await app.visit(site);
    for (const [body, words] of [
      ['int *p = malloc(4); free(p); *p = 1;', '程序写 *p 时访问的是第 2 行分配的内存块，它已在第 2 行被释放'],
      ['int a[2]; a[2] = 1;', '程序写 a[2] 时越界：访问的是 a（声明于第 2 行）的第 8 到 11 字节，而它只有 8 字节'],
      ['char *p = 0; atoi(p);', 'atoi() 读时用到了空指针'],
      ['int a; if (a) exit(0);', '程序依赖一个未初始化的值，它来自 a（声明于第 2 行）'],
      ['int a = 0; a = 1 / a;', '1 / 0 的除数为零'],
      ['int a = 1 return 0;', "第 2 行：编译错误在 'return' 之前缺少 ';'"],
    ]) {
      await app.paste(`#include <stdlib.h>\nint main() { ${body} }`);
      await expect(app.banner).toContainText(words);
    }
  });
});
