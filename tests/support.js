// Helpers for the Node tests, the browser tests and the benchmark. They use what `npm run build` wrote.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { output, root } from '../scripts/shell.js';

export { root };
export const dist = join(root, 'dist');
export const cli = join(dist, 'lib/cli.js');

/** Runs the command line and gives { status, stdout, stderr }. */
export function tessera(args, options) {
  const settings = { encoding: 'utf8', maxBuffer: 2 ** 29, timeout: 120_000, ...options };
  return spawnSync(process.execPath, [cli, ...args], settings);
}

/** The command for the Python that Tessera follows. Another version would be a different yardstick, so it fails. */
export function cpython() {
  const script = 'import platform; print(platform.python_implementation(), platform.python_version())';
  const found = output(['python3', '-c', script]) ?? 'missing';
  assert.ok(found.startsWith('CPython 3.11.'), `The tests need CPython 3.11 as python3, which is ${found}.`);
  return 'python3';
}

let scratch;

/** A new folder outside the checkout, removed when the process ends. */
export function temporaryFolder() {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), 'tessera-'));
    process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, 'test-'));
}

/** A plain static server on loopback, with no special headers. `pages` are extra files, by path. */
export async function serveFolder(folder, { base = '/', pages = {} } = {}) {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, reply) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push(pathname);
    if (pathname in pages) {
      const type = pathname.endsWith('.py') ? 'text/plain' : 'text/html; charset=utf-8';
      return reply.writeHead(200, { 'Content-Type': type }).end(pages[pathname]);
    }
    if (!pathname.startsWith(base)) return reply.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, reply);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    requests,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}

/** Writes the files, and gives a command line that runs among them. */
export function among(files) {
  const cwd = temporaryFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return (words, input) => tessera(words.split(' '), { cwd, input });
}

/** The path of one in `tests/programs/`. */
export const program = (name) => join(root, 'tests/programs', name);
