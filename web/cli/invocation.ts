/** Reads what a program needs besides its main file: its input, the files that it is given, and those beside it that it names. */
import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { engineFor } from '../engine/engines.ts';
import type { Files } from '../engine/invocation.ts';
import { systemOf } from '../engine/system.ts';
import { startEngineFor } from './engine.ts';
import { isStandardInput, type Job, UsageError } from './options.ts';
import { readSource } from './streams.ts';

/** As in CPython, the case of each letter counts on any file system. */
async function exists(folder: string, [name, ...rest]: string[]): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  return [...names, '..'].includes(name) && (rest.length === 0 || exists(join(folder, name), rest));
}

/** One within the main file's folder keeps its path there, and any other its name. */
async function givenFiles(folder: string, paths: string[]): Promise<Files> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const text = await readSource(path, 'a file of the program');
    const within = relative(folder, join(await realpath(dirname(path)), basename(path))).split(sep);
    const name = within[0] === '..' || isAbsolute(within.join(sep)) ? basename(path) : within.join('/');
    if ((files.get(name) ?? text) !== text) throw new UsageError(`Two different files would be called ${name}.`);
    files.set(name, text);
  }
  return Object.fromEntries(files);
}

type Flags = Omit<Job, 'command' | 'format'>;

async function filesOf(job: Flags, source: string, isLeftOut: (path: string) => boolean): Promise<Files> {
  const { file, givenFiles: paths = [], headerFolders = [] } = job;
  const folder = isStandardInput(file) ? process.cwd() : dirname(await realpath(file).catch(() => file));
  const files = await givenFiles(folder, paths);
  const { wantedFiles } = engineFor(source);
  const sources = [['', source], ...Object.entries(files).filter(([path]) => /\.(py|c|h)$/.test(path))];
  const wanted = new Set(sources.flatMap(([path, text]) => wantedFiles(text, path)));
  for (const path of wanted) {
    for (const place of [...(isStandardInput(file) ? [] : [folder]), ...headerFolders]) {
      if (Object.hasOwn(files, path) || isLeftOut(path) || !(await exists(place, path.split('/')))) continue;
      files[path] = await readSource(join(place, path));
      for (const next of wantedFiles(files[path], path)) wanted.add(next);
    }
  }
  return files;
}

/** Starts its engine too. */
export async function withInvocation<T extends Flags>(
  job: T,
  source: string,
  isLeftOut = (_path: string) => false,
): Promise<T> {
  await startEngineFor(source);
  const stdin =
    job.system.stdin ?? (job.stdinFile === undefined ? undefined : await readSource(job.stdinFile, 'input'));
  return { ...job, system: systemOf({ ...job.system, stdin, files: await filesOf(job, source, isLeftOut) }) };
}
