/** Reading the model and writing the result. */
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { isStandardInput, UsageError } from './options.ts';

/** Far above the engine's own limit. It only keeps an endless input from filling the memory. */
const MAX_INPUT_BYTES = 16 << 20;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function displayName(file: string): string {
  return isStandardInput(file) ? '<stdin>' : file;
}

export async function readSource(file: string, role = 'a model'): Promise<string> {
  const name = displayName(file);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of isStandardInput(file) ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) break;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UsageError(`Cannot read ${name}: ${REASONS[code] ?? message}.`);
  }
  if (size > MAX_INPUT_BYTES) throw new UsageError(`${name} is too large to be ${role}.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new UsageError(`${name} is not UTF-8 text. Save it with the encoding UTF-8.`);
  }
}

/** Takes each piece only when the reader is ready for it, and stops quietly when the reader goes away. */
export async function writeOut(pieces: Iterable<string | Uint8Array>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
