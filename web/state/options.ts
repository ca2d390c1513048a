import type { SystemOptions } from '../engine/system.ts';
import type { Limits, Progress } from '../engine/types.ts';

/** What the Options menu sets. An absent value means the default. */
export interface Options extends SystemOptions {
  maxStates?: number;
  maxSeconds?: number;
  memoryMb?: number;
  /** By default a search turns to reductions once it has grown large. */
  reduce?: 'on' | 'off';
  /** For Run and Sample. Without it, each run is different. */
  seed?: number;
}

export type ReaderLimits = Omit<Options, keyof SystemOptions>;

const MB = 2 ** 20;

/** WebAssembly memory ends at 4 GB, and the analysis needs some of it. */
export const MEMORY_CEILING = 3000 * MB;

/** A check that nobody asked for stays this small. */
export const QUICK_LIMITS = { maxStates: 50_000, maxSeconds: 2 };

/** Tinting and probabilities come unasked up to this many states. */
export const CHEAP_STATES = 200_000;

/** Whether a search of the full graph that has come this far should give way to a reduced one. */
export function shouldReduce({ reduce }: Options, { status, states, seconds }: Progress): boolean {
  if (reduce === 'on') return status !== 'searching' || states >= QUICK_LIMITS.maxStates || seconds >= 1;
  return reduce === undefined && status === 'searching' && (states >= 2_000_000 || seconds >= 4);
}

export const RUN_STEP_LIMIT = 10_000;

/** Three eighths of the device's memory where the browser tells it, and otherwise a guess from the pointer. */
export function deviceBudgetMb(): number {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory;
  const handheld = matchMedia('(pointer: coarse)').matches;
  if (gigabytes === undefined) return handheld ? 384 : 2048;
  return Math.min(gigabytes * 384, handheld ? 1024 : 3000);
}

export function limitsOf(options: Options): Limits {
  const maxBytes = Math.min((options.memoryMb ?? deviceBudgetMb()) * MB, MEMORY_CEILING);
  return { maxStates: options.maxStates, maxSeconds: options.maxSeconds, maxBytes };
}

export function quickLimitsOf(options: Options): Limits {
  return {
    ...limitsOf(options),
    maxStates: Math.min(options.maxStates ?? Infinity, QUICK_LIMITS.maxStates),
    maxSeconds: Math.min(options.maxSeconds ?? Infinity, QUICK_LIMITS.maxSeconds),
  };
}

/** The limits with room to go on: each that a search has reached is set to twice what it has used. */
export function raised(
  { maxStates, maxSeconds, maxBytes }: Limits,
  { status, states, seconds, bytes }: Progress,
): Limits {
  const beyond = (used: number, limit?: number) => (limit === undefined || used < limit ? limit : 2 * used);
  // A search stops short of its memory limit where the next growth of a table would pass it.
  const usedBytes = status === 'memory' ? Math.max(bytes, maxBytes ?? 0) : bytes;
  return {
    maxStates: beyond(states, maxStates),
    maxSeconds: beyond(seconds, maxSeconds),
    maxBytes: Math.min(beyond(usedBytes, maxBytes) ?? Infinity, MEMORY_CEILING),
  };
}
