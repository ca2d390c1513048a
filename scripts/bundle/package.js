/** dist/lib/: the command line, and the API for Node and for browsers. */
import { chmodSync, copyFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { root, run, tool } from '../shell.js';

const LIB = join(root, 'dist/lib');

/**
 * A server build leaves `new URL('tessera_bg.wasm', import.meta.url)` as it is, which a user's bundler understands.
 * @param {Record<string, string>} input
 * @param {Record<string, string>} [alias]
 */
function buildModules(input, alias) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    resolve: { alias },
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: LIB,
      emptyOutDir: false,
      rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js' } },
    },
  });
}

export async function bundlePackage() {
  const forNode = { cli: 'web/cli/main.ts', grader: 'web/cli/grade/worker.ts', node: 'web/api/index.ts' };
  await buildModules(forNode, { './load.ts': './load.node.ts' });
  await buildModules({ browser: 'web/api/index.ts' });
  chmodSync(join(LIB, 'cli.js'), 0o755);
  for (const engine of ['tessera_bg.wasm', 'tessera_c_bg.wasm'])
    copyFileSync(join(root, 'web/engine/generated', engine), join(LIB, engine));
  run([...tool('typescript', 'tsc'), '--project', 'web/api']);
  // The declarations import this one, and tsc does not copy it.
  cpSync(join(root, 'web/engine/generated/tessera.d.ts'), join(LIB, 'types/engine/generated/tessera.d.ts'));
}
