import courseUrl from '../course/generated/course.json?url';
import engineUrl from '../engine/generated/tessera_bg.wasm?url';
import workerUrl from '../engine/worker.ts?worker&url';
import { pack } from './packing.ts';
import type { Parts } from './standalone.ts';

async function fetchPacked(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return pack(await response.blob());
}

/** Packs the files that the site has already loaded, so that exporting costs no download and works offline. */
export async function siteParts(): Promise<Parts> {
  if (import.meta.env.DEV) throw new Error('it takes the built site (npm start).');
  const [app, worker, engine, course] = await Promise.all(
    [import.meta.url, workerUrl, engineUrl, courseUrl].map(fetchPacked),
  );
  return { app, worker, engine, course };
}
