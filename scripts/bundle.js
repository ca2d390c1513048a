/** Bundles the TypeScript source into dist/. */
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './shell.js';

export async function bundle() {
  await build({ configFile: join(root, 'vite.config.ts') });
}
