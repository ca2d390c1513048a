import type { Session } from './session.ts';

/** Only `ok` says that the model is correct. */
export type Verdict =
  'loading' | 'problem' | 'unchecked' | 'searching' | 'findings' | 'incomplete' | 'never-finishes' | 'ok';

/** What the results say. `session.stale` tells whether they are those of the text in the editor. */
export function verdictOf({ problem, machine, loading }: Session): Verdict {
  if (problem) return 'problem';
  if (!machine) return loading ? 'loading' : 'unchecked';
  const { status, report } = machine.search;
  if (report && report.findings.length > 0) return 'findings';
  if (status === 'idle') return 'unchecked';
  if (status === 'searching') return 'searching';
  if (status !== 'complete' || !report?.complete) return 'incomplete';
  return report.neverFinishes ? 'never-finishes' : 'ok';
}
