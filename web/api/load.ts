import init from '../engine/generated/tessera.js';

let loading: Promise<unknown> | undefined;

/** The build puts the module beside the bundle. That for Node replaces this file with `load.node.ts`. */
export function loadEngine(): Promise<unknown> {
  loading ??= init({ module_or_path: new URL('./tessera_bg.wasm', import.meta.url) }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
