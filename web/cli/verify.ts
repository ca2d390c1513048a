/** `tessera verify`: whether anything is wrong, by whatever works in the time. */

import { publicUnsupported } from '../api/results.ts';
import type { VerifyResult } from '../api/types.ts';
import { type Verified, verifyModel, verifyResult } from '../api/verify.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import type { Growth, Model } from '../engine/types.ts';
import { compileJob, memoryBudget } from './model.ts';
import type { Job } from './options.ts';
import type { Outcome } from './outcome.ts';
import {
  type Cost,
  checkText,
  count,
  cutsText,
  findingText,
  heading,
  leftOutText,
  unsupportedText,
  warnings,
} from './text.ts';
import { traceTable } from './trace.ts';

export const verifySummary = ({ outputsListed, ...result }: VerifyResult) => ({
  ...result,
  outputs_listed: outputsListed,
});

/** With fewer, a variable is not what makes a graph large. */
const MANY_VALUES = 10;
const MANY_THREADS = 5;

export async function verify(
  model: Model,
  job: Job,
  limit: TimeLimit,
  cost: () => Cost,
  source: string,
): Promise<Outcome> {
  const task = {
    source,
    defines: job.defines,
    options: job.system,
    maxBytes: memoryBudget(job) / 3,
    seed: job.seed ?? 0,
  };
  const verified = await verifyModel(model, task, limit, () => {});
  const { verdict, findings, unsupported, basis } = verified;
  const tracedModel = (): Model =>
    basis?.shrink
      ? compileJob({ ...job, system: { ...job.system, shrink: basis.shrink } }, source, new TimeLimit())
      : model;
  return {
    findings,
    unsupported: unsupported.map(publicUnsupported),
    isIncomplete: verdict === 'incomplete' || verdict === 'ok-shrunk',
    model: tracedModel,
    summary: () => verifySummary(verifyResult(model, verified)),
    text: () =>
      basis?.way === 'listed' && verified.isSettled
        ? checkText(model, verified.listed, limit, cost)
        : verifyText(tracedModel(), verified, limit),
  };
}

function* verifyText(model: Model, verified: Verified, limit: TimeLimit): Generator<string> {
  const { findings, unsupported, basis } = verified;
  yield headline(verified);
  yield* findings.map((finding) => `  ${heading(finding)}`);
  yield* unsupportedText(unsupported);
  yield* account(verified);
  yield* leftOutText(basis?.leftOut ?? []);
  yield* warnings(model);
  for (const finding of findings) {
    yield* findingText(finding);
    yield* traceTable(model, limit, finding.trace, finding.loopStart);
  }
}

function headline({ verdict, findings, cuts, unsupported, basis }: Verified): string {
  const states = count(basis?.progress?.states ?? 0, 'state');
  switch (verdict) {
    case 'findings':
      return `Found ${count(findings.length, 'problem')}${cuts.length > 0 ? ` with ${cutsText(cuts)}` : ''}.`;
    case 'ok':
      return `No problems found in ${states}.`;
    case 'never-finishes':
      return `No problems found in ${states}. The program never finishes.`;
    case 'ok-shrunk':
      return `No problems with ${cutsText(cuts)}.`;
    case 'incomplete':
      return unsupported.length > 0
        ? 'Incomplete: some paths need something that Tessera lacks.'
        : 'Incomplete: nothing is wrong so far, but there were too many paths for the time.';
  }
}

/** How the answer was reached, and what it leaves open. */
function* account({ verdict, basis, dossier, isSettled, cuts }: Verified): Generator<string> {
  const runs = count(dossier.hunt?.runs ?? 0, 'sampled run');
  if (cuts.length > 0) {
    yield `That is a shrunk program. The real one was too large to check in full${dossier.hunt ? `, and ${runs} of it showed nothing` : ''}.`;
    if (basis?.shrink)
      yield `Repeat it with --shrink ${basis.shrink}, or set a line's size, as in --shrink ${basis.shrink},${cuts[0].line}:${cuts[0].to + 1}.`;
  } else if (isSettled) {
    if (basis?.complete)
      yield 'Every path was checked, without regard to what it prints. So the outputs are not listed.';
  } else if (verdict === 'findings') {
    yield 'Not every path was checked, so there may be more.';
  } else {
    yield `It tried ${count(dossier.exact?.progress?.states ?? 0, 'state')} and ${runs}.`;
    yield advice(dossier.exact?.growth);
  }
}

function advice({ variable, line, values, threads }: Growth = { values: 0, threads: 0 }): string {
  const longer = 'or allow more time with --timeout.';
  if (values >= MANY_VALUES) {
    return `\`${variable}\`${line ? ` on line ${line}` : ''} has ${count(values, 'value')}. Give it a bound, ${longer}`;
  }
  return threads >= MANY_THREADS
    ? `${threads} threads run at once. Try 2 or 3, ${longer}`
    : `Try fewer rounds, ${longer}`;
}
