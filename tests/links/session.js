// The page's own `Session` under Node, on the built site's worker and engine.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { runnerImport } from 'vite';
import { dist, root } from '../support.js';

const ASSETS = join(dist, 'site/assets');
const ENGINES = { python: /^tessera_bg.*\.zst$/, c: /^tessera_c_bg.*\.zst$/ };

/** Gives a Node thread the globals that a web worker's script expects. */
const WORKER_SCOPE = `
  const { parentPort } = require('node:worker_threads');
  globalThis.self = globalThis;
  globalThis.addEventListener = parentPort.addEventListener.bind(parentPort);
  globalThis.postMessage = parentPort.postMessage.bind(parentPort);
`;

function asset(pattern) {
  const name = readdirSync(ASSETS).find((file) => pattern.test(file));
  return readFileSync(join(ASSETS, name));
}

function createWorker() {
  const thread = new Worker(WORKER_SCOPE + asset(/^worker.*\.js$/), { eval: true });
  const worker = Object.assign(new EventTarget(), {
    postMessage: (...message) => thread.postMessage(...message),
    terminate: () => thread.terminate(),
  });
  thread.on('message', (data) => worker.dispatchEvent(new MessageEvent('message', { data })));
  thread.on('error', ({ message }) => worker.dispatchEvent(Object.assign(new Event('error'), { message })));
  return worker;
}

/** Imports a TypeScript file under web/. */
export async function importSource(file) {
  return (await runnerImport(join(root, 'web', file), { configFile: false })).module;
}

/** The caller disposes of it, which ends its worker. */
export async function startSession() {
  globalThis.navigator ??= { languages: ['en'] };
  globalThis.matchMedia ??= () => ({ matches: false });
  const { Session } = await importSource('state/session.ts');
  const { compileCompressed } = await importSource('engine/compressed.ts');
  const { onceEach } = await importSource('engine/language.ts');
  const module = onceEach((language) => compileCompressed(new Blob([asset(ENGINES[language])])));
  return new Session({ createWorker, module }, { language: 'en' });
}
