/** Installs what a fresh clone lacks: npm packages, Rust's WebAssembly target and what the browser tests use. */
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { unlessFresh } from './fresh.js';
import { announce, attempt, npm, output, root, run, TaskError, tool, which } from './shell.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';
const CONDA_FIREFOX = '157';
const TOOLS = join(root, '.tools');
export const MKDOCS = join(TOOLS, 'mkdocs/bin/mkdocs');
const TOOLCHAIN = join(root, '.toolchain');

export function ensurePackages() {
  return unlessFresh(
    'packages',
    { inputs: ['package-lock.json'], outputs: ['node_modules/.package-lock.json'] },
    () => {
      announce('Installing npm packages');
      const install = [
        'install',
        '--no-save',
        '--include=dev',
        '--ignore-scripts',
        '--global=false',
        '--dry-run=false',
      ];
      run([...npm, ...install], { stdio: ['ignore', 2, 2] });
    },
  );
}

/**
 * @param {string} folder
 * @param {string[]} packages
 */
function installFromConda(folder, packages) {
  const installer = which('micromamba', 'mamba', 'conda');
  if (!installer) return false;
  announce(`Installing ${packages.join(' and ')} from conda-forge, into ${relative(root, folder)}/`);
  return attempt([
    installer,
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
}

/** @param {NodeJS.ProcessEnv} env */
function hasWasmTarget(env) {
  const libraries = output(['rustc', '--print', 'target-libdir', '--target', WASM_TARGET], { env });
  return libraries !== undefined && existsSync(libraries);
}

/** @returns {NodeJS.ProcessEnv} An environment in which `cargo` builds for WebAssembly. */
export function ensureWasmToolchain() {
  const conda = { ...process.env, PATH: join(TOOLCHAIN, 'bin') + delimiter + process.env.PATH };
  const ready = [process.env, conda].find(hasWasmTarget);
  if (ready) return ready;

  if (which('rustup')) {
    announce(`Adding Rust's ${WASM_TARGET} target`);
    if (attempt(['rustup', 'target', 'add', WASM_TARGET]) && hasWasmTarget(process.env)) return process.env;
  }
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  if (installFromConda(TOOLCHAIN, packages) && hasWasmTarget(conda)) return conda;
  throw new TaskError(
    `Tessera needs Rust 1.95 or later with the ${WASM_TARGET} target, and could not install it. Either\n` +
      `  - install Rust with rustup and run: rustup target add ${WASM_TARGET}\n` +
      '  - or put micromamba, mamba or conda on PATH, and the toolchain will come from conda-forge.',
  );
}

async function findChromium() {
  const { chromium } = await import('@playwright/test');
  const installed = which('chromium', 'chromium-browser', 'google-chrome');
  const others = ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome', chromium.executablePath()];
  return process.env.CHROMIUM ?? installed ?? others.find(existsSync);
}

function isRootOnDebian() {
  const release = '/etc/os-release';
  return process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, 'utf8'));
}

/**
 * Sets FIREFOX to the browser's path, if there is one to be had. Playwright drives it through WebDriver BiDi, of which
 * Debian's ESR has too little.
 */
export function findFirefox() {
  const own = join(TOOLS, 'firefox/bin/firefox');
  if (!process.env.FIREFOX && !existsSync(own)) installFromConda(join(TOOLS, 'firefox'), [`firefox=${CONDA_FIREFOX}`]);
  process.env.FIREFOX ||= existsSync(own) ? own : '';
  if (!process.env.FIREFOX)
    announce(`No tests run in Firefox. Put micromamba on PATH, or set FIREFOX to version ${CONDA_FIREFOX}.`);
}

export function ensureMkDocs() {
  if (existsSync(MKDOCS)) return;
  announce('Installing MkDocs Material from PyPI, into .tools/');
  run(['python3', '-m', 'venv', join(TOOLS, 'mkdocs')]);
  run([join(TOOLS, 'mkdocs/bin/pip'), 'install', '--quiet', 'mkdocs-material==9.8.3']);
}

/** Sets CHROMIUM to the browser's path, for the tests and the benchmark. */
export async function ensureChromium() {
  if (!(await findChromium()) && isRootOnDebian()) {
    announce("Installing Debian's chromium");
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    attempt(['apt-get', 'update', '-qq']);
    attempt(['apt-get', 'install', '-qq', '--yes', '--no-install-recommends', 'chromium'], { env });
  }
  if (!(await findChromium())) {
    announce("Downloading Playwright's Chromium");
    attempt([...tool('@playwright/test', 'playwright'), 'install', '--no-shell', 'chromium']);
  }
  const path = await findChromium();
  if (!path || !existsSync(path)) {
    throw new TaskError(
      'The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install chromium),\n' +
        "and either put it on PATH or set CHROMIUM to the program's path.",
    );
  }
  process.env.CHROMIUM = path;
}
