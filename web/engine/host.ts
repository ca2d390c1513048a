import type { Language } from './language.ts';

/** How a page gets workers and the engine. The site, the widget and the single file each have their own way. */
export interface EngineHost {
  /** A new worker that runs `worker.ts`. */
  createWorker(): Worker;
  /** A compiled engine. Sessions that share a host share it. */
  module(language: Language): Promise<WebAssembly.Module>;
}
