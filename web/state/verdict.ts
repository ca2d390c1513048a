import type { Finding, Unsupported } from '../engine/types.ts';
import type { Machine } from './machine.ts';
import type { Session } from './session.ts';

/** Only `ok` says that the model is correct. */
export type Verdict =
  'loading' | 'problem' | 'unchecked' | 'searching' | 'findings' | 'incomplete' | 'never-finishes' | 'ok';

/** The search's, and those that only the samples show. */
export function findingsOf({ search, sampling }: Machine): Finding[] {
  const found = search.report?.findings ?? [];
  const isNew = ({ kind, line }: Finding): boolean => !found.some((it) => it.kind === kind && it.line === line);
  return search.report?.complete ? found : [...found, ...(sampling.samples?.findings.filter(isNew) ?? [])];
}

/** The same for what Tessera lacks. */
export function unsupportedOf({ search, sampling }: Machine): Unsupported[] {
  const met = search.report?.unsupported ?? [];
  const isNew = ({ line }: Unsupported): boolean => !met.some((it) => it.line === line);
  return [...met, ...(sampling.samples?.unsupported.filter(isNew) ?? [])];
}

/** What the results say. `session.stale` tells whether they are those of the text in the editor. */
export function verdictOf({ problem, machine, loading }: Session): Verdict {
  if (problem) return 'problem';
  if (!machine) return loading ? 'loading' : 'unchecked';
  const { status, report } = machine.search;
  if (findingsOf(machine).length > 0) return 'findings';
  if (status === 'idle') return machine.sampling.samples ? 'incomplete' : 'unchecked';
  if (status === 'searching') return 'searching';
  if (status !== 'complete' || !report?.complete) return 'incomplete';
  return report.neverFinishes ? 'never-finishes' : 'ok';
}
