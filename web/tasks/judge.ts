/** Whether a task is done. Every verdict comes from the engine. */
import { loosely, type Output, splitOutputs } from '../engine/conformance.ts';
import { systemOf } from '../engine/system.ts';
import type { Label } from '../engine/types.ts';
import type { Machine } from '../state/machine.ts';
import { quickLimitsOf } from '../state/options.ts';
import type { Session } from '../state/session.ts';
import { verdictOf } from '../state/verdict.ts';
import { firstForbiddenChange } from './definitions.ts';
import type { Task } from './task.ts';

/** A name whose definition or value is not the task's any more. */
export function departure({ start, edit }: Task, session: Session): string | undefined {
  const given: Record<string, string> = { ...start.defines, ...systemOf(start.options ?? {}) };
  const current: Record<string, string> = { ...session.defines, ...systemOf(session.options) };
  const setting = Object.keys({ ...given, ...current }).find((name) => given[name]?.trim() !== current[name]?.trim());
  return setting ?? firstForbiddenChange(start.source, session.source, edit);
}

/** A model that never finishes passes only if a property says that it makes progress. */
export function isFixed(session: Session): boolean {
  if (session.stale || session.loading) return false;
  const verdict = verdictOf(session);
  const properties = session.machine?.search.report?.properties ?? [];
  return verdict === 'ok' || (verdict === 'never-finishes' && properties.some((it) => it.kind === 'always_eventually'));
}

export interface Prediction {
  right: Output[];
  missed: Output[];
  impossible: string[];
}

const SEPARATORS = /[\s,;、]+/;

/** Full-width letters count as plain ones. Outputs without blanks or commas may be listed on one line, or in quotes. */
export function markPrediction(outputs: Output[], typed: string): Prediction {
  const plain = (text: string): string => loosely(text.normalize('NFKC'));
  const possible = outputs.filter(({ text }) => plain(text) !== '');
  const has = (pattern: RegExp): boolean => possible.some(({ text }) => pattern.test(plain(text)));
  const parts = has(SEPARATORS) ? splitOutputs(plain(typed), has(/\n/)) : plain(typed).split(SEPARATORS);
  const unquoted = has(/['"‘“]/) ? parts : parts.map((part) => part.replace(/^['"‘“](.*)['"’”]$/s, '$1'));
  const named = new Set(unquoted.filter(Boolean));
  return {
    right: possible.filter(({ text }) => named.has(plain(text))),
    missed: possible.filter(({ text }) => !named.has(plain(text))),
    impossible: [...named].filter((text) => !possible.some((output) => plain(output.text) === text)),
  };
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
