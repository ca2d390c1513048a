import { compileCompressed } from '../engine/compressed.ts';
import type { EngineHost } from '../engine/host.ts';
import { onceEach } from '../engine/language.ts';
import { unpack } from './packing.ts';
import type { Parts } from './standalone.ts';

/**
 * The worker and the engines from text inside a script. A file on disk cannot fetch its neighbours, and a page cannot
 * start a worker from another origin, nor fetch from one that sends no CORS header.
 */
export async function packedHost(
  { worker, engine }: Pick<Parts, 'worker' | 'engine'>,
  engineForC: () => Promise<string | undefined>,
): Promise<EngineHost> {
  const workerUrl = URL.createObjectURL(new Blob([await unpack(worker)], { type: 'text/javascript' }));
  return {
    createWorker: () => new Worker(workerUrl),
    module: onceEach(async (language) => {
      const packed = language === 'c' ? await engineForC() : engine;
      if (packed === undefined) throw new Error('this file was exported offline, without the engine for C');
      return compileCompressed(await unpack(packed));
    }),
  };
}
