/** Skips a build step whose inputs and outputs are as it last left them. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from './shell.js';

const STAMPS = join(root, 'node_modules/.cache/tessera');

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap((path) => filesUnder(resolve(root, path)))) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * @param {string} name
 * @param {{ inputs: string[], outputs: string[] }} paths Files or folders.
 * @param {() => void | Promise<void>} work
 */
export async function unlessFresh(name, { inputs, outputs }, work) {
  const stamp = join(STAMPS, name);
  const given = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === given + fingerprint(outputs)) return;
  await work();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, given + fingerprint(outputs));
}
