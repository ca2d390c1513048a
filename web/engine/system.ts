/** The options that choose a model's system. They travel as text, and the engine alone says what is valid. */

export const SYSTEM_OPTIONS = ['preempt', 'memory', 'crashes', 'spurious', 'racy', 'inputs', 'shrink'] as const;

export type SystemOptions = Partial<Record<(typeof SYSTEM_OPTIONS)[number], string>>;

/** Picks them out of anything that has them among its keys. */
export function systemOf(holder: Partial<Record<keyof SystemOptions, unknown>>): SystemOptions {
  const given = SYSTEM_OPTIONS.filter((name) => holder[name] !== undefined && holder[name] !== null);
  return Object.fromEntries(given.map((name) => [name, String(holder[name])]));
}
