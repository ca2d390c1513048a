/** Finding and running programs. Like all set-up code, this needs no npm package. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** A failure that its message explains in full, shown without a stack. */
export class TaskError extends Error {}

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/** @param {string} message */
export function announce(message) {
  console.error(`» ${message}`);
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {...string} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

/**
 * Runs a program in the project's root and says whether it succeeded.
 * @param {string[]} command
 * @param {Options} [options]
 */
export function attempt([program, ...args], options) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/**
 * @param {string[]} command
 * @param {Options} [options]
 */
export function run(command, options) {
  if (!attempt(command, options)) throw new TaskError(`This command failed: ${command.join(' ')}`);
}

/**
 * What a program prints, or nothing if it fails.
 * @param {string[]} command
 * @param {Options} [options]
 */
export function output([program, ...args], options) {
  const result = spawnSync(program, args, { cwd: root, ...options, encoding: 'utf8' });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The command for an npm package's program. Naming the script itself works on every system.
 * @param {string} packageName
 * @param {string} [program]
 */
export function tool(packageName, program = packageName) {
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return [process.execPath, join(folder, bin[program])];
}

/** The npm that started this script. */
export const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
