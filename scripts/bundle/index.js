/** Bundles the TypeScript source into dist/. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../shell.js';
import { bundlePackage } from './package.js';

export async function bundle() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await bundlePackage();
  await build({ configFile: join(root, 'vite.config.ts') });
}
