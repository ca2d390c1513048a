/** Checking and running a compiled model, for the API and the command line alike. */
import { canRunOn, DROPPED_START, reportOfBoth } from '../engine/long-run.ts';
import { standardError } from '../engine/standard-error.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import type {
  Finding,
  Label,
  Limits,
  LongRunProgress,
  Model,
  PathReport,
  Progress,
  Report,
  Run,
  StateId,
} from '../engine/types.ts';
import { optionsInForce, publicFinding, publicUnsupported } from './results.ts';
import type { CheckResult, RunResult } from './types.ts';

export const MEGABYTE = 1 << 20;
/** WebAssembly memory ends at 4 GB, and the analysis needs room after the search. */
export const MAX_MEMORY_MB = 3000;
const RUN_STEPS = 10_000;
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
  /** Of a long run that has ended: `DROPPED_START`, then the labels of `steps`, which are its last. */
  trace: Label[];
  /** The time ran out, so the path may be short or its properties unjudged. */
  isLate: boolean;
  /** What came of going on past the first steps, if that was tried. */
  longRun?: LongRunProgress['status'];
  output: string;
  stderr: string;
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

/** Without `maxSteps` it goes on past its first steps, and waits for `between` after each slice of that. */
export async function runModel(
  model: Model,
  limit: TimeLimit,
  { seed = randomSeed(), maxSteps }: { seed?: number; maxSteps?: number },
  between: (used: number) => void | Promise<void>,
): Promise<Ran> {
  const judge = (path: Label[]) => limit.within(() => model.reportPath(path), REPORT_GRACE);
  const describe = ({ steps, end }: Run, start: StateId) => ({
    seed,
    steps,
    end,
    trace: steps.map((step) => step.label),
    output: model.console(steps.at(-1)?.to ?? start),
    stderr: standardError(steps),
  });
  const run = limit.within(() => model.run(seed, Math.min(maxSteps ?? RUN_STEPS, 2 ** 32 - 1)));
  const first = describe(run, model.first());
  const report = judge(first.trace);
  let progress: LongRunProgress | undefined;
  if (maxSteps === undefined && limit.remaining > 0 && canRunOn(run, report)) {
    limit.within(() => model.beginLongRun(first.trace, seed));
    for (progress = { status: 'running', used: 0 }; progress.status === 'running'; ) {
      await between(progress.used);
      progress = limit.within(() => model.runOn(SLICE_MS));
    }
  }
  if (progress?.status !== 'ended')
    return { ...first, ...report, longRun: progress?.status, isLate: limit.remaining <= 0 };

  const [last, [output, stderr]] = [describe(progress, progress.start), model.droppedText()];
  const trace = [DROPPED_START, ...last.trace];
  // A runaway step has been taken again, and has written again.
  const isRepeated = run.end === 'failed' && run.steps.at(-1)?.action.call === 'stderr';
  return {
    ...last,
    ...reportOfBoth(report, judge(trace)),
    trace,
    longRun: 'ended',
    isLate: limit.remaining <= 0,
    output: output + last.output,
    stderr: standardError(isRepeated ? run.steps.slice(0, -1) : run.steps) + stderr + last.stderr,
  };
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

export function runResult({ seed, end, trace, longRun, output, stderr, findings, unsupported }: Ran): RunResult {
  return {
    seed,
    end,
    trace,
    ...(longRun === 'ended' && { startDropped: true }),
    output,
    ...(stderr && { stderr }),
    findings: findings.map(publicFinding),
    unsupported: unsupported.map(publicUnsupported),
  };
}
