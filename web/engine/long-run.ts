/** A run that meets its limit goes on in the engine, which keeps only its last steps. */
import type { Label, PathReport, Run } from './types.ts';

/** The first label of a trace whose start was dropped. Only the model that made the run can follow such a trace. */
export const DROPPED_START = '...';

/** A step that is too long for a search gets a second try. */
export const canRunOn = ({ end }: Run, { findings }: PathReport): boolean =>
  end === 'limit' || findings.some(({ kind }) => kind === 'runaway');

/** What the first steps and the last show together. The first have traces that replay, so they are preferred. */
export function reportOfBoth(first: PathReport, last: PathReport): PathReport {
  const marked = <T extends { trace: Label[] }>(it: T): T => ({ ...it, trace: [DROPPED_START, ...it.trace] });
  const early = first.findings.filter(({ kind }) => kind !== 'runaway');
  const late = last.findings.filter(({ kind, line }) => !early.some((it) => it.kind === kind && it.line === line));
  return {
    // What ended the run comes first.
    findings: [...late.map(marked), ...early],
    unsupported: [...last.unsupported.map(marked), ...first.unsupported],
  };
}
