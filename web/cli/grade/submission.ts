/** Puts a submission's files beside those of its harness. */
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { engineFor, languageOf } from '../../engine/engines.ts';
import type { Files } from '../../engine/invocation.ts';
import { isCFile } from '../../engine/language.ts';
import { linesOfFile } from '../../engine/lines.ts';
import type { SystemOptions } from '../../engine/system.ts';
import { type Grade, UsageError } from '../options.ts';
import { readSource } from '../streams.ts';

/** Paths on disk, by their paths in the program. */
type Places = Map<string, string>;

const MODULE = 'submission.py';
const CLUTTER = /(^|\/)(\.|__pycache__|__MACOSX)/;

export const isOfModule = (path: string): boolean => path === MODULE || path.startsWith('submission/');

/** The paths at which these files look for others. */
export const wantedBy = (harness: string, files: Files): string[] =>
  Object.entries(files).flatMap(([path, text]) => engineFor(harness).wantedFiles(text, path));

/** An archive often unpacks into a folder of its own. */
function unnested(places: Places): Places {
  const paths = [...places.keys()];
  const top = /^[^/]+\//.exec(paths[0] ?? '')?.[0];
  if (top === undefined || top === 'submission/' || !paths.every((path) => path.startsWith(top))) return places;
  return unnested(new Map([...places].map(([path, file]) => [path.slice(top.length), file])));
}

async function placesIn(folder: string, isWanted: (path: string) => boolean): Promise<Places> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((it) => !it.isDirectory()).map((it) => join(it.parentPath, it.name));
  const named = files.sort().map((file) => [relative(folder, file).split(sep).join('/'), file] as const);
  return unnested(new Map(named.filter(([path]) => isWanted(path) && !CLUTTER.test(path))));
}

/** A folder holds `submission.py`, is a package, or has one file that is plainly the module. */
async function pythonFolder(folder: string, wanted: string[]): Promise<Places> {
  const places = await placesIn(folder, (path) => path.endsWith('.py'));
  const paths = [...places.keys()];
  if (paths.some(isOfModule)) return places;
  if (paths.some((path) => wanted.includes(`submission/${path}`)))
    return new Map([...places].map(([path, file]) => [`submission/${path}`, file]));
  const top = paths.filter((path) => !path.includes('/'));
  const module = top.length === 1 ? top[0] : top.find((it) => ['main.py', `${basename(folder)}.py`].includes(it));
  if (module === undefined) {
    const found = top.length > 0 ? `It has ${top.join(', ')}` : 'It has no Python file';
    throw new UsageError(`The folder needs a ${MODULE} or an __init__.py. ${found}.`);
  }
  return new Map([...places].map(([path, file]) => [path === module ? MODULE : path, file]));
}

async function placesOf(path: string, isC: boolean, wanted: string[]): Promise<Places> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isFolder) return new Map([[isC ? 'submission.c' : MODULE, path]]);
  const places = await (isC ? placesIn(path, isCFile) : pythonFolder(path, wanted));
  if (isC && ![...places.keys()].some((it) => it.endsWith('.c'))) throw new UsageError('The folder has no C file.');
  return places;
}

/** What the lecturer has put beside the harness or in a folder of headers, for submissions to use. */
async function handedOut({ file, headerFolders = [], submissions }: Grade, path: string): Promise<string | undefined> {
  for (const place of [dirname(file), ...headerFolders].map((folder) => resolve(folder, path))) {
    const isOthers = isOfModule(path) || [file, ...submissions].some((it) => resolve(it) === place);
    if (!isOthers && (await stat(place).catch(() => undefined))?.isFile()) return readSource(place);
  }
  return undefined;
}

/** The harness's options, with the submission's files and the lines that are the student's. */
export async function optionsWith(job: Grade, harness: string, submission: string): Promise<SystemOptions> {
  const [files, isC] = [{ ...job.system.files }, languageOf(harness) === 'c'];
  const needed = wantedBy(harness, { '': harness, ...files });
  const places = await placesOf(submission, isC, needed);
  for (const [path, file] of [...places].filter(
    ([path]) => path.endsWith('.c') && (path === 'main.c' || files[path]),
  )) {
    places.delete(path);
    places.set(path.replace(/\.c$/, '.submission.c'), file);
  }
  const wanted = new Set([...needed, ...[...places.keys()].filter((path) => path.endsWith('.c'))]);
  const own: string[] = [];
  for (const path of wanted) {
    if (Object.hasOwn(files, path)) continue;
    // A student's `json.py` is not what the harness means by `import json`.
    const place = isC || isOfModule(path) || !needed.includes(path) ? places.get(path) : undefined;
    const given = path.endsWith('.c') ? undefined : await handedOut(job, path);
    const text = place === undefined ? given : await readSource(place, 'a submission');
    if (text === undefined) continue;
    files[path] = text;
    if (text.replaceAll('\r', '') !== given?.replaceAll('\r', '')) own.push(path);
    for (const next of wantedBy(harness, { [path]: text })) wanted.add(next);
  }
  if (own.length === 0) throw new UsageError('The harness imports none of its files.');
  return { ...job.system, files, submission: own.map((path) => linesOfFile(path, files)).join() };
}
