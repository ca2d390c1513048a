/** What a check comes to for a student's work, in `tessera grade` and in a task alike. */
import type { Report } from '../types.ts';
import type { Conclusion } from './evidence.ts';

export const MARKS = ['pass', 'fail', 'unsupported', 'incomplete', 'error'] as const;
export type Mark = (typeof MARKS)[number];

/** A harness that never ends passes only if a property says that it makes progress. */
export function markOf({ verdict, unsupported, basis }: Conclusion): Exclude<Mark, 'error'> {
  const properties: Report['properties'] = basis?.properties ?? [];
  if (verdict === 'never-finishes')
    return properties.some(({ kind }) => kind === 'always_eventually') ? 'pass' : 'fail';
  if (verdict === 'ok') return 'pass';
  if (verdict === 'findings') return 'fail';
  return unsupported.length > 0 ? 'unsupported' : 'incomplete';
}
