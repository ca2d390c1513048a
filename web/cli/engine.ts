/** Loads the engine for a process that runs one command. */
import { setFlagsFromString } from 'node:v8';
import { loadEngineFor } from '../api/load.node.ts';

/**
 * How much a function runs before V8 optimises it: about a hundred times the default. Otherwise start-up alone sets the
 * optimiser going, which slows a short command and holds up its exit. The API leaves its host's settings alone.
 */
const TIERING_BUDGET = 200_000_000;

export async function startEngineFor(source: string): Promise<void> {
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  await loadEngineFor(source);
}
