import { readFile } from 'node:fs/promises';
import { LinkError, type Shared } from '../publish/link.ts';
import { withModel } from '../publish/standalone.ts';
import { UsageError } from './options.ts';

export async function standalonePage(shared: Shared): Promise<string> {
  try {
    return await withModel(await readFile(new URL('../tessera.html', import.meta.url), 'utf8'), shared);
  } catch (error) {
    throw error instanceof LinkError ? new UsageError('The trace is too long for an HTML file.') : error;
  }
}
