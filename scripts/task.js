/** The entry point of every npm script: `node scripts/task.js NAME [ARGUMENTS]`. Each task does its own set-up. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildEngine } from './engine.js';
import { unlessFresh } from './fresh.js';
import { ensureChromium, ensureMkDocs, ensurePackages, findFirefox } from './setup.js';
import { announce, root, run, TaskError, tool } from './shell.js';

/**
 * The source imports the engine's bindings and the course's catalogue.
 * @param {{ quick?: boolean }} [options]
 */
async function generate(options) {
  await buildEngine(options);
  (await import('./course/index.js')).buildCourse();
}

async function build() {
  await generate();
  const inputs = ['web', 'scripts', 'vite.config.ts', 'tsconfig.json', 'package.json', 'package-lock.json'];
  await unlessFresh('dist', { inputs, outputs: ['dist'] }, async () => {
    announce('Building dist/');
    const { bundle } = await import('./bundle/index.js');
    await bundle();
  });
}

/** Every `*.test.js` under tests/, except Playwright's. */
function nodeTests() {
  return readdirSync(join(root, 'tests'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.js') && !file.startsWith('browser'))
    .map((file) => join('tests', file));
}

/** @type {Record<string, () => Promise<void>>} */
const suites = {
  async rust() {
    run(['cargo', 'test', ...['interpreter', 'c', 'search', 'enumerator'].map((name) => `--package=tessera-${name}`)]);
  },
  async node() {
    await build();
    run([process.execPath, '--test', '--test-reporter=spec', ...nodeTests()]);
  },
  async browser() {
    await build();
    await ensureChromium();
    findFirefox();
    ensureMkDocs();
    run([...tool('@playwright/test', 'playwright'), 'test']);
  },
};

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const tasks = {
  build,
  engine: (args) => buildEngine({ quick: args.includes('--quick') }),
  async start(args) {
    await build();
    run([process.execPath, 'dist/lib/cli.js', 'serve', ...args]);
  },
  async dev(args) {
    await generate({ quick: true });
    run([...tool('vite'), ...args]);
  },
  async test(names) {
    const unknown = names.find((name) => !Object.hasOwn(suites, name));
    if (unknown) throw new TaskError(`There is no suite '${unknown}'. Choose from: ${Object.keys(suites).join(', ')}.`);
    for (const name of names.length > 0 ? names : Object.keys(suites)) {
      announce(`Testing: ${name}`);
      await suites[name]();
    }
  },
  async bench(args) {
    await build();
    await ensureChromium();
    run([process.execPath, 'tests/bench/main.js', ...args]);
  },
  async lint() {
    run(['cargo', 'fmt', '--all', '--check']);
    run([...tool('@biomejs/biome', 'biome'), 'ci', '--error-on-warnings']);
    run(['cargo', 'clippy', '--workspace', '--all-targets', '--', '--deny', 'warnings']);
    await generate();
    run(tool('typescript', 'tsc'));
    // Under `skipLibCheck`, a Rust type that lacks its declaration would silently be `any`.
    const declarations = 'web/engine/generated/tessera.d.ts';
    run([...tool('typescript', 'tsc'), '--ignoreConfig', '--noEmit', '--lib', 'esnext,dom', declarations]);
  },
};

const [name, ...args] = process.argv.slice(2);
try {
  await ensurePackages();
  await tasks[name](args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
