import python from './generated/tessera_bg.wasm?url';
import c from './generated/tessera_c_bg.wasm?url';
import type { EngineHost } from './host.ts';
import { type Language, onceEach } from './language.ts';

export const ENGINE_URLS = { python, c };

async function download(language: Language): Promise<WebAssembly.Module> {
  const response = await fetch(ENGINE_URLS[language]);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  // Streaming compilation needs a MIME type that not every static server sends.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The worker and the engines as files beside the page. */
export function siteHost(): EngineHost {
  return {
    createWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    module: onceEach(download),
  };
}
