/** Whether a task is done. Every verdict comes from the engine. */
import { systemOf } from '../engine/system.ts';
import type { Label } from '../engine/types.ts';
import { markOf } from '../engine/verify/mark.ts';
import type { Machine } from '../state/machine.ts';
import { quickLimitsOf } from '../state/options.ts';
import type { Session } from '../state/session.ts';
import { firstForbiddenChange } from './definitions.ts';
import type { Task } from './task.ts';

const asText = (value: unknown): string => (typeof value === 'string' ? value.trim() : JSON.stringify(value));

/** A name whose definition or value is not the task's any more. */
export function departure({ kind, start, edit }: Task, session: Session): string | undefined {
  const given: Record<string, unknown> = { ...start.defines, ...systemOf(start.options ?? {}) };
  const current: Record<string, unknown> = { ...session.defines, ...systemOf(session.options) };
  // Spurious wake-ups only add runs, so an answer that survives them is right without them too.
  if (kind === 'fix' && current.spurious === 'on') current.spurious = given.spurious;
  const setting = Object.keys({ ...given, ...current }).find((name) => asText(given[name]) !== asText(current[name]));
  return setting ?? firstForbiddenChange(start.source, session.source, edit);
}

/** Whether the check that the student sees has passed. */
export function looksFixed({ stale, loading, problem, machine }: Session): boolean {
  return !stale && !loading && !problem && machine !== undefined && markOf(machine.conclusion) === 'pass';
}

export interface Attempt {
  /** The steps after which the failure had happened. */
  steps?: number;
  shortest?: number;
}

/** The search here is the engine's alone, so the verdict banner gives nothing away. */
export async function markTrace({ model }: Machine, { expect }: Task, labels: Label[]): Promise<Attempt> {
  const isWanted = ({ kind }: { kind: string }): boolean => expect === undefined || kind === expect;
  await model.ask('search', quickLimitsOf({}), Infinity);
  const wanted = (await model.ask('report')).findings.filter((it) => isWanted(it) && it.trace.length > 0);
  const shortest = wanted[0]?.trace.length;
  const shown = (await model.ask('reportPath', labels)).findings.find(isWanted);
  if (shown || !wanted.some(({ kind }) => kind === 'deadlock' || kind === 'livelock')) {
    return { steps: shown?.trace.length, shortest };
  }
  const states = (await model.ask('replay', labels)).steps.map((step) => step.to);
  const trapped = (await model.ask('views', states)).findIndex((view) => view.stuck);
  return { steps: trapped < 0 ? undefined : trapped + 1, shortest };
}
