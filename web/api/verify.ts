/** Verifying a compiled model in one thread, for the API and the command line alike. */
import { TimeLimit } from '../engine/time-limit.ts';
import type { Model } from '../engine/types.ts';
import { type Conclusion, conclude, type Dossier, waysFor } from '../engine/verify/evidence.ts';
import { Turns } from '../engine/verify/turns.ts';
import type { Task } from '../engine/verify/ways.ts';
import { type Checked, checkModel, checkResult } from './explore.ts';
import { optionsInForce, publicCut, publicFinding, publicUnsupported } from './results.ts';
import type { VerifyResult } from './types.ts';

/** A small model gets just what `check` gives it, shortest traces included. */
const FULL_STATES = 50_000;
/** Shares of the time: for the full graph, for a reduced one with its outputs, and for writing the answer. */
const [FULL, LISTED, WRITING] = [0.06, 0.1, 0.1];
/** Once something is found, the share of the time to go on for without finding more. */
const PATIENCE = 0.2;

export interface Verified extends Conclusion {
  listed: Checked;
  dossier: Dossier;
}

/** `model` is the task's, and `between` is awaited after each slice. */
export async function verifyModel(
  model: Model,
  task: Omit<Task, 'seconds'>,
  limit: TimeLimit,
  between: () => void | Promise<void>,
  ways = waysFor(model.options()),
): Promise<Verified> {
  const [seconds, { maxBytes }] = [limit.remaining, task];
  const search = (share: number, how: { maxStates: number } | { reduce: true }): Promise<Checked> =>
    checkModel(model, { limit: new TimeLimit(seconds * share), maxBytes, ...how }, between);
  let listed = await search(FULL, { maxStates: FULL_STATES });
  if (['states', 'time'].includes(listed.progress.status)) listed = await search(LISTED, { reduce: true });
  const dossier: Dossier = { listed: { way: 'listed', progress: listed.progress, ...listed.report } };

  const turns = new Turns({ ...task, seconds: limit.remaining - Math.min(seconds * WRITING, 1) }, ways);
  let [conclusion, patience] = [conclude(dossier), new TimeLimit(seconds * PATIENCE)];
  try {
    while (!conclusion.isSettled && !turns.isOver && (conclusion.findings.length === 0 || patience.remaining > 0)) {
      const [news, known] = [turns.take(), conclusion.findings.length];
      if (news) {
        dossier[news.way] = news;
        conclusion = conclude(dossier);
      }
      if (conclusion.findings.length > known) patience = new TimeLimit(seconds * PATIENCE);
      await between();
    }
  } finally {
    turns.end();
  }
  return { ...conclusion, listed, dossier };
}

export function verifyResult(model: Model, verified: Verified): VerifyResult {
  const { verdict, findings, unsupported, cuts, basis, listed, dossier } = verified;
  const outputsListed = listed.report.complete;
  const { outputs, outputCount } = outputsListed ? checkResult(model, listed) : { outputs: [], outputCount: 0 };
  const growth = verdict === 'incomplete' ? dossier.exact?.growth : undefined;
  const options = optionsInForce({ ...model.options(), ...(basis?.shrink && { shrink: basis.shrink }) });
  return {
    verdict,
    states: basis?.progress?.states ?? listed.progress.states,
    edges: basis?.progress?.edges ?? listed.progress.edges,
    complete: basis?.complete ?? false,
    outputsListed,
    outputCount,
    outputs,
    findings: findings.map(publicFinding),
    unsupported: unsupported.map(publicUnsupported),
    shrunk: cuts.map(publicCut),
    options,
    ...(growth?.variable && { grows: { variable: growth.variable, line: growth.line, values: growth.values } }),
  };
}
