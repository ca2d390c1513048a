/** The options that choose a model's system. They travel as text, and the engine alone says what is valid. */
import { type Invocation, invocationOf } from './invocation.ts';

export const SYSTEM_OPTIONS = [
  'preempt',
  'memory',
  'fairness',
  'crashes',
  'stdout',
  'spurious',
  'racy',
  'inputs',
  'shrink',
] as const;

/** With them goes all else that compiling takes besides the source and the parameters. */
export type SystemOptions = Partial<Record<(typeof SYSTEM_OPTIONS)[number], string>> & Invocation;

/** Picks them out of anything that has them among its keys. */
export function systemOf(holder: Partial<Record<keyof SystemOptions, unknown>>): SystemOptions {
  const given = SYSTEM_OPTIONS.filter((name) => holder[name] !== undefined && holder[name] !== null);
  return { ...Object.fromEntries(given.map((name) => [name, String(holder[name])])), ...invocationOf(holder) };
}
