import courseUrl from '../course/generated/course.json?url';
import { ENGINE_URLS } from '../engine/site-host.ts';
import workerUrl from '../engine/worker.ts?worker&url';
import { pack } from './packing.ts';
import type { Parts } from './standalone.ts';

async function fetchPacked(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return pack(await response.blob());
}

/** Packs the site's own files. All but the engine for C are loaded already, so that exporting works offline. */
export async function siteParts(needsC: boolean): Promise<Parts> {
  if (import.meta.env.DEV) throw new Error('it takes the built site (npm start).');
  const [app, worker, engine, course] = await Promise.all(
    [import.meta.url, workerUrl, ENGINE_URLS.python, courseUrl].map(fetchPacked),
  );
  const engineForC = await fetchPacked(ENGINE_URLS.c).catch((error) => (needsC ? Promise.reject(error) : undefined));
  return { app, worker, engine, engineForC, course };
}
