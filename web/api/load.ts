import init from '../engine/generated/tessera.js';

let loading: Promise<unknown> | undefined;

/** The build for Node replaces this file with `load.node.ts`. */
export function loadEngine(): Promise<unknown> {
  loading ??= init().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
