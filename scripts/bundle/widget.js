/** The widget's scripts in dist/site/, and its entry for bundlers in dist/lib/. */
import { join } from 'node:path';
import { build } from 'vite';
import { root } from '../shell.js';

/** @type {Record<string, string>} */
const BUILT = { './app.ts': '../site/widget-app.js', './c.ts': '../site/widget-c.js' };

/**
 * @param {string} entry A file in web/widget/.
 * @param {string} output A path under dist/.
 * @param {'iife' | 'es'} format
 * @param {Pick<import('vite').InlineConfig, 'define' | 'plugins'>} [extra]
 */
function buildScript(entry, output, format, extra) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    ...extra,
    build: {
      outDir: 'dist',
      emptyOutDir: false,
      target: 'es2023',
      lib: { entry: join('web/widget', entry), formats: [format], name: 'Tessera', fileName: () => output },
    },
  });
}

/** @param {{ worker: string, engine: string, engineForC: string }} parts */
export async function bundleWidget({ worker, engine, engineForC }) {
  await buildScript('script.ts', 'site/widget.js', 'iife');
  await buildScript('embed.ts', 'site/embed.js', 'iife');
  await buildScript('app.ts', 'site/widget-app.js', 'iife', { define: { PACKED: JSON.stringify({ worker, engine }) } });
  await buildScript('c.ts', 'site/widget-c.js', 'iife', { define: { PACKED: JSON.stringify(engineForC) } });
  /** @type {import('vite').Plugin} */
  const builtApp = {
    name: 'built-app',
    enforce: 'pre',
    resolveId: (id) => (BUILT[id] ? { id: BUILT[id], external: 'absolute' } : undefined),
  };
  await buildScript('module.ts', 'lib/widget.js', 'es', { plugins: [builtApp] });
}
