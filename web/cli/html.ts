import { readFile } from 'node:fs/promises';
import { LinkError } from '../publish/link.ts';
import { withModel } from '../publish/standalone.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { UsageError } from './options.ts';

export const playgroundPage = (): Promise<string> => readFile(new URL('../tessera.html', import.meta.url), 'utf8');

export async function htmlFile(snapshot: Snapshot): Promise<string> {
  try {
    return await withModel(await playgroundPage(), snapshot);
  } catch (error) {
    throw error instanceof LinkError ? new UsageError('The trace is too long for an HTML file.') : error;
  }
}
