/** Builds the Rust engines into web/engine/generated/. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { unlessFresh } from './fresh.js';
import { ensureWasmToolchain, WASM_TARGET } from './setup.js';
import { announce, root, run, tool } from './shell.js';

const GENERATED = join(root, 'web/engine/generated');
/** Each language has an engine of its own: its crate, and the name of its files. */
const ENGINES = { 'tessera-engine-python': 'tessera', 'tessera-engine-c': 'tessera_c' };
/** Browsers get the engines compressed. Static servers offer gzip at best, which leaves them a fifth larger. */
const ZSTD_LEVEL = 19;
const STACK_BYTES = 8 << 20;
// In order of name, the copies of a generic function are neighbours, which compresses better. Inlining would part them again.
const FOR_COMPRESSION = [
  '--reorder-functions-by-name',
  '--one-caller-inline-max-function-size=0',
  '--flexible-inline-max-function-size=0',
];
const WASM_OPT = [
  ...FOR_COMPRESSION,
  '-O3',
  '--low-memory-unused',
  '--zero-filled-memory',
  '--strip-debug',
  '--strip-producers',
];

/**
 * TESSERA_ENGINE names a folder with an engine that is already built, for work on the page without Rust.
 * @param {{ quick?: boolean }} [options] A quick build has no LTO and no wasm-opt, and keeps function names.
 */
export async function buildEngine({ quick = false } = {}) {
  if (process.env.TESSERA_ENGINE) {
    cpSync(process.env.TESSERA_ENGINE, GENERATED, { recursive: true });
    return;
  }
  const toolchain = ensureWasmToolchain();
  // A panic names its file, and the paths to other crates' would be this computer's.
  const crates = join(toolchain.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry/src');
  // SIMD copies a value in one instruction. Most code runs rarely, and what is hot asks to be inlined.
  const flags = [
    `--remap-path-prefix=${crates}=`,
    '-Ctarget-feature=+simd128',
    '-Cllvm-args=-inlinedefault-threshold=20',
    '-Cllvm-args=-inlinehint-threshold=170',
    '-Cllvm-args=-unroll-runtime=false',
    '-Cno-vectorize-loops',
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
  ];
  const env = { ...toolchain, CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f') };
  const profile = quick ? 'quick' : 'release';
  const packages = Object.keys(ENGINES).map((crate) => `--package=${crate}`);
  run(['cargo', 'build', ...packages, '--target', WASM_TARGET, '--profile', profile], { env });

  const folder = resolve(root, toolchain.CARGO_TARGET_DIR ?? 'target', WASM_TARGET, profile);
  for (const [crate, name] of Object.entries(ENGINES)) {
    const [compiled, module] = [join(folder, `${crate.replaceAll('-', '_')}.wasm`), join(GENERATED, `${name}_bg.wasm`)];
    const inputs = [compiled, 'scripts/engine.js', 'crates/bindgen'];
    await unlessFresh(
      crate,
      { inputs, outputs: [module, `${module}.zst`, join(GENERATED, `${name}.js`)] },
      async () => {
        announce(`Writing the bindings of ${crate}`);
        const bindgen = ['cargo', 'run', '--package', 'tessera-bindgen', '--profile', 'tool'];
        run([...bindgen, '--', compiled, GENERATED, name], { env: toolchain });
        if (!quick) {
          announce('Optimising it');
          run([...tool('binaryen', 'wasm-opt'), ...WASM_OPT, module, '--output', module]);
        }
        const { init, compress } = await import('@bokuweb/zstd-wasm');
        await init();
        writeFileSync(`${module}.zst`, compress(readFileSync(module), ZSTD_LEVEL));
      },
    );
  }
}
