/** Checking and running a compiled model, for the API and the command line alike. */
import { TimeLimit } from '../engine/time-limit.ts';
import type { Finding, Label, Limits, Model, PathReport, Progress, Report, Run } from '../engine/types.ts';
import { optionsInForce, publicFinding, publicUnsupported } from './results.ts';
import type { CheckResult, RunResult } from './types.ts';

export const MEGABYTE = 1 << 20;
/** WebAssembly memory ends at 4 GB, and the analysis needs room after the search. */
export const MAX_MEMORY_MB = 3000;
export const RUN_STEPS = 10_000;
const LISTED_OUTPUTS = 10_000;
const LISTED_BYTES = 10_000_000;
const SLICE_MS = 25;
/** Past a time limit, the seconds until findings must have their details, and until the result must be written. */
export const REPORT_GRACE = 0.5;
export const WRITING_GRACE = 0.7;

export interface Checked {
  progress: Progress;
  report: Report;
}

export interface Search extends Omit<Limits, 'maxSeconds'> {
  limit: TimeLimit;
  reduce?: boolean;
}

/** Works out the details of findings while there is time, since there may be too little at the end. */
class EarlyDetails {
  private findings: Finding[] = [];
  private count = 0;
  private rest = new TimeLimit(0);

  update(model: Model, { findingCount }: Progress, limit: TimeLimit): void {
    if (limit.remaining === Infinity || findingCount <= this.count || this.rest.remaining > 0) return;
    const before = limit.remaining;
    this.findings = this.fillIn(new TimeLimit(before / 2).within(() => model.report()));
    this.count = findingCount;
    // Most of the time is the search's.
    this.rest = new TimeLimit(4 * (before - limit.remaining));
  }

  /** A reduced search that starts again forgets its findings, which are true all the same. */
  fillIn({ findings, complete }: Report): Finding[] {
    const twin = ({ kind, line }: Finding, among: Finding[]) =>
      among.find((it) => it.kind === kind && it.line === line);
    const forgotten = this.findings.filter((earlier) => !complete && !twin(earlier, findings));
    return [...findings.map((finding) => (finding.brief && twin(finding, this.findings)) || finding), ...forgotten];
  }
}

/** Searches to the end or to a limit, waiting for `between` after each slice. */
export async function checkModel(
  model: Model,
  { limit, reduce, ...limits }: Search,
  between: (progress: Progress) => void | Promise<void>,
): Promise<Checked> {
  if (reduce) limit.within(() => model.reduce());
  const details = new EarlyDetails();
  for (let seconds = 0; ; ) {
    const maxSeconds = limit.remaining === Infinity ? undefined : seconds + limit.remaining;
    const progress = model.search({ ...limits, maxSeconds }, SLICE_MS);
    if (progress.status !== 'searching') {
      const report = limit.within(() => model.report(), REPORT_GRACE);
      return { progress, report: { ...report, findings: details.fillIn(report) } };
    }
    seconds = progress.seconds;
    details.update(model, progress, limit);
    await between(progress);
  }
}

export interface Ran extends Run, PathReport {
  seed: number;
  trace: Label[];
  /** The time ran out, so the path may be short or its properties unjudged. */
  isLate: boolean;
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

export function runModel(model: Model, limit: TimeLimit, seed = randomSeed(), maxSteps = RUN_STEPS): Ran {
  const run = limit.within(() => model.run(seed, Math.min(maxSteps, 2 ** 32 - 1)));
  const trace = run.steps.map((step) => step.label);
  const report = limit.within(() => model.reportPath(trace), REPORT_GRACE);
  return { ...run, ...report, seed, trace, isLate: limit.remaining <= 0 };
}

export function checkResult(model: Model, { progress, report }: Checked, maxBytes = LISTED_BYTES): CheckResult {
  const { rows } = model.outcomes({ offset: 0, count: LISTED_OUTPUTS, maxBytes, textsOnly: true });
  return {
    states: progress.states,
    edges: progress.edges,
    complete: report.complete,
    outputCount: progress.outputCount,
    outputs: rows.map((row) => row.text),
    findings: report.findings.map(publicFinding),
    unsupported: report.unsupported.map(publicUnsupported),
    options: optionsInForce(model.options()),
  };
}

export function runResult(model: Model, { seed, end, steps, trace, findings, unsupported }: Ran): RunResult {
  const output = model.console(steps.at(-1)?.to ?? model.first());
  return {
    seed,
    end,
    trace,
    output,
    findings: findings.map(publicFinding),
    unsupported: unsupported.map(publicUnsupported),
  };
}
