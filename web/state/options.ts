import type { Limits } from '../engine/types.ts';

/** What the Options menu sets. An absent value means the default. */
export interface Options {
  maxStates?: number;
  maxSeconds?: number;
  memoryMb?: number;
  /** For Run. Without it, each run is different. */
  seed?: number;
}

const MB = 2 ** 20;

/** WebAssembly memory ends at 4 GB, and the analysis needs some of it. */
export const MEMORY_CEILING_MB = 3584;

/** A check that nobody asked for stays this small. */
export const QUICK_LIMITS = { maxStates: 50_000, maxSeconds: 2 };

/** Tinting and probabilities come unasked up to this many states. */
export const CHEAP_STATES = 200_000;

export const RUN_STEP_LIMIT = 10_000;

/** Three eighths of the device's memory where the browser tells it, and otherwise a guess from the pointer. */
export function deviceBudgetMb(): number {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory;
  const handheld = matchMedia('(pointer: coarse)').matches;
  if (gigabytes === undefined) return handheld ? 384 : 2048;
  return Math.min(gigabytes * 384, handheld ? 1024 : 3072);
}

export function limitsOf(options: Options): Limits {
  const megabytes = Math.min(options.memoryMb ?? deviceBudgetMb(), MEMORY_CEILING_MB);
  return { maxStates: options.maxStates, maxSeconds: options.maxSeconds, maxBytes: megabytes * MB };
}

export function quickLimitsOf(options: Options): Limits {
  return {
    ...limitsOf(options),
    maxStates: Math.min(options.maxStates ?? Infinity, QUICK_LIMITS.maxStates),
    maxSeconds: Math.min(options.maxSeconds ?? Infinity, QUICK_LIMITS.maxSeconds),
  };
}

/** The same limits with the one that stopped a search doubled, or nothing where it can go no higher. */
export function raised(limits: Limits, reached: 'states' | 'time' | 'memory'): Limits | undefined {
  const { maxStates, maxSeconds, maxBytes } = limits;
  if (reached === 'states') return maxStates ? { ...limits, maxStates: maxStates * 2 } : undefined;
  if (reached === 'time') return maxSeconds ? { ...limits, maxSeconds: maxSeconds * 2 } : undefined;
  const ceiling = MEMORY_CEILING_MB * MB;
  return maxBytes && maxBytes < ceiling ? { ...limits, maxBytes: Math.min(maxBytes * 2, ceiling) } : undefined;
}
