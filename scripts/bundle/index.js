/** Bundles the TypeScript source into dist/. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, runnerImport } from 'vite';
import { root, TaskError } from '../shell.js';
import { bundlePackage } from './package.js';
import { bundleWidget } from './widget.js';

const ASSETS = join(root, 'dist/site/assets');

/**
 * @param {string} file A TypeScript file in web/publish/.
 * @returns {Promise<any>}
 */
async function importSource(file) {
  return (await runnerImport(join(root, 'web/publish', file), { configFile: false })).module;
}

async function packSite() {
  const { pack } = await importSource('packing.ts');
  const files = readdirSync(ASSETS).sort();
  if (!/^course\S+\.json index\S+\.js tessera_bg\S+\.zst tessera_c\S+\.zst worker\S+\.js$/.test(files.join(' '))) {
    throw new TaskError(
      `The single HTML file takes the course, one script, the two engines and one worker, not: ${files.join(' ')}`,
    );
  }
  const [course, app, engine, engineForC, worker] = await Promise.all(
    files.map((name) => pack(new Blob([readFileSync(join(ASSETS, name))]))),
  );
  return { app, course, engine, engineForC, worker };
}

export async function bundle() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await bundlePackage();
  await build({ configFile: join(root, 'vite.config.ts'), logLevel: 'warn' });
  const parts = await packSite();
  const { standalonePage } = await importSource('standalone.ts');
  for (const folder of ['dist', 'dist/site']) writeFileSync(join(root, folder, 'tessera.html'), standalonePage(parts));
  await bundleWidget(parts);
}
