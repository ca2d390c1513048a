import type { Conclusion } from '../engine/verify/evidence.ts';
import type { Session } from './session.ts';

/** Only `ok` says that the model is correct. */
export type Verdict = 'loading' | 'problem' | 'unchecked' | 'searching' | Conclusion['verdict'];

/** What the results say. `session.stale` tells whether they are those of the text in the editor. */
export function verdictOf({ problem, machine, loading }: Session): Verdict {
  if (problem) return 'problem';
  if (!machine) return loading ? 'loading' : 'unchecked';
  const { verdict, isSettled } = machine.conclusion;
  if (verdict !== 'incomplete' || isSettled) return verdict;
  if (machine.search.running || machine.verification.running) return 'searching';
  return machine.search.status === 'idle' && !machine.sampling.samples ? 'unchecked' : 'incomplete';
}
