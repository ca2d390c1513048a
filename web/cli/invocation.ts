/** Reads what a program needs besides its main file: its input, and the modules beside it that it imports. */
import { readdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { wantedFiles } from '../engine/generated/tessera.js';
import type { Files } from '../engine/invocation.ts';
import { systemOf } from '../engine/system.ts';
import { isStandardInput, type Job } from './options.ts';
import { readSource } from './streams.ts';

/** As in CPython, the case of each letter counts on any file system. */
async function exists(folder: string, [name, ...rest]: string[]): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  return names.includes(name) && (rest.length === 0 || exists(join(folder, name), rest));
}

async function importedFiles(file: string, source: string): Promise<Files> {
  const files: Files = {};
  const wanted = new Set(isStandardInput(file) ? [] : wantedFiles(source, ''));
  const folder = dirname(await realpath(file).catch(() => file));
  for (const path of wanted) {
    if (!(await exists(folder, path.split('/')))) continue;
    files[path] = await readSource(join(folder, path));
    for (const next of wantedFiles(files[path], path)) wanted.add(next);
  }
  return files;
}

/** Needs the engine to be started. */
export async function withInvocation<T extends Omit<Job, 'command'>>(job: T, source: string): Promise<T> {
  const stdin =
    job.system.stdin ?? (job.stdinFile === undefined ? undefined : await readSource(job.stdinFile, 'input'));
  return { ...job, system: systemOf({ ...job.system, stdin, files: await importedFiles(job.file, source) }) };
}
