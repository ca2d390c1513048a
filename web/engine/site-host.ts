import { compileCompressed } from './compressed.ts';
import python from './generated/tessera_bg.wasm.zst?url';
import c from './generated/tessera_c_bg.wasm.zst?url';
import type { EngineHost } from './host.ts';
import { type Language, onceEach } from './language.ts';
import workerUrl from './worker.ts?worker&url';

export const ENGINE_URLS = { python, c };

async function download(language: Language): Promise<WebAssembly.Module> {
  const response = await fetch(ENGINE_URLS[language]);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return compileCompressed(response);
}

/** The worker and the engines as files beside the page. */
export function siteHost(): EngineHost & { keepWorker(): Promise<void> } {
  let url = workerUrl;
  return {
    createWorker: () => new Worker(url, { type: 'module' }),
    module: onceEach(download),
    /** A new version of the site takes this one's files away. */
    async keepWorker() {
      const response = await fetch(url).catch(() => undefined);
      if (response?.ok) url = URL.createObjectURL(await response.blob());
    },
  };
}
