import { readFileSync } from 'node:fs';
import { initSync } from '../engine/generated/tessera.js';

let engine: { memory: WebAssembly.Memory } | undefined;

/** Node cannot fetch a file. The build puts the module beside the bundle. */
export function loadEngine(): { memory: WebAssembly.Memory } {
  engine ??= initSync({ module: readFileSync(new URL('tessera_bg.wasm', import.meta.url)) });
  return engine;
}
