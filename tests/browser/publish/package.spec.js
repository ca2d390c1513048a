// The package as a user gets it: packed, and installed outside the checkout.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { npm, tool } from '../../../scripts/shell.js';
import { GREETING } from '../../node/models.js';
import { dist, root, temporaryFolder } from '../../support.js';
import { expect, Playground, test } from './fixtures.js';

let project;
let bin;
const write = (name, text) => writeFileSync(join(project, name), text);
/** With Node alone on PATH, so without Rust. */
const settings = () => ({ cwd: project, encoding: 'utf8', env: { PATH: dirname(process.execPath) } });

test.beforeAll(() => {
  project = temporaryFolder();
  const runNpm = (cwd, ...args) =>
    execFileSync(npm[0], [...npm.slice(1), ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
  // Some versions of npm run `prepare` whatever they are told, which would rebuild dist/ under the other tests.
  const copy = temporaryFolder();
  cpSync(dist, join(copy, 'dist'), { recursive: true });
  writeFileSync(
    join(copy, 'package.json'),
    JSON.stringify({ ...JSON.parse(readFileSync(join(root, 'package.json'))), scripts: {} }),
  );
  const tarball = join(copy, runNpm(copy, 'pack').trim());
  write('package.json', '{ "type": "module" }');
  write('model.py', GREETING);
  runNpm(project, 'install', '--offline', tarball);
  bin = join(project, 'node_modules/.bin/tessera');
});

test('its command line checks a model', () => {
  const summary = JSON.parse(execFileSync(bin, ['--check', 'model.py', '--format', 'summary'], settings()));
  expect(summary.outputs).toEqual(['你好', '好你']);
});

test('its API works in Node, and is typed', () => {
  const use = `import { check } from 'tessera-playground';\nconst { outputCount } = await check(${JSON.stringify(GREETING)});\n`;
  write('use.js', `${use}process.stdout.write(String(outputCount));`);
  expect(execFileSync(process.execPath, ['use.js'], settings())).toBe('2');
  write('use.ts', `${use}export const wrong: string = outputCount;`);
  const [node, tsc] = tool('typescript', 'tsc');
  const { stdout } = spawnSync(node, [tsc, '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'], settings());
  expect(stdout.trim()).toMatch(/^use\.ts\(3,\d+\): .*'number' is not assignable to type 'string'\.$/);
});

test('its API and widget work in a bundled page', async ({ app, page, serve }) => {
  write(
    'main.js',
    `import 'tessera-playground/widget';
    import { check } from 'tessera-playground';
    check(${JSON.stringify(GREETING)}).then(({ outputs }) => { document.title = outputs.join(); });`,
  );
  write(
    'index.html',
    `<meta charset="utf-8"><script type="module" src="main.js"></script><tessera-model>\n${GREETING}</tessera-model>`,
  );
  await build({ root: project, configFile: false, logLevel: 'error' });
  await page.goto((await serve(join(project, 'dist'))).url);
  await expect(page).toHaveTitle('你好,好你');
  await app.expectVerdict('ok');
});

test('tessera serve serves the playground on loopback, and names a port in use', async ({ browser }) => {
  const server = spawn(bin, ['serve', '--port', '0'], settings());
  try {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
    const app = new Playground(await browser.newPage());
    await app.visit(url);
    await app.expectVerdict('findings');
    await app.page.close();
    const second = spawnSync(bin, ['serve', '--port', port], settings());
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining('in use')]);
  } finally {
    server.kill();
  }
});
