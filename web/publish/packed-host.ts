import type { EngineHost } from '../engine/host.ts';
import { unpack } from './packing.ts';
import type { Parts } from './standalone.ts';

/**
 * The worker and the engine from text inside a script. A file on disk cannot fetch its neighbours, and a page cannot
 * start a worker from another origin, nor fetch from one that sends no CORS header.
 */
export async function packedHost({ worker, engine }: Pick<Parts, 'worker' | 'engine'>): Promise<EngineHost> {
  const workerUrl = URL.createObjectURL(new Blob([await unpack(worker)], { type: 'text/javascript' }));
  const compile = async (): Promise<WebAssembly.Module> =>
    WebAssembly.compile(await (await unpack(engine)).arrayBuffer());
  let compiled: Promise<WebAssembly.Module> | undefined;
  return {
    createWorker: () => new Worker(workerUrl),
    module() {
      compiled ??= compile();
      return compiled;
    },
  };
}
