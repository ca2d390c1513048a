import wasmUrl from './generated/tessera_bg.wasm?url';
import type { EngineHost } from './host.ts';

async function download(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  // Streaming compilation needs a MIME type that not every static server sends.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The worker and the engine as files beside the page. */
export function siteHost(): EngineHost {
  let compiled: Promise<WebAssembly.Module> | undefined;
  return {
    createWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    module() {
      compiled ??= download().catch((error) => {
        compiled = undefined;
        throw error;
      });
      return compiled;
    },
  };
}
