/** Checking and running a compiled model, for the API and the command line alike. */
import type { Finding, Label, Limits, Model, Progress, Report, Run, Variable } from '../engine/types.ts';
import type { CheckResult, RunResult, Values } from './types.ts';

export const MEGABYTE = 1 << 20;
/** WebAssembly memory ends at 4 GB, and the analysis needs room after the search. */
export const MAX_MEMORY_MB = 3000;
export const RUN_STEPS = 10_000;
const LISTED_OUTPUTS = 10_000;
const SLICE_MS = 25;

export interface Checked {
  progress: Progress;
  report: Report;
}

/** Searches to the end or to a limit, waiting for `between` after each slice. */
export async function checkModel(
  model: Model,
  limits: Limits,
  between: (progress: Progress) => void | Promise<void>,
): Promise<Checked> {
  let progress = model.search(limits, SLICE_MS);
  while (progress.status === 'searching') {
    await between(progress);
    progress = model.search(limits, SLICE_MS);
  }
  return { progress, report: model.report() };
}

export interface Ran extends Run {
  seed: number;
  trace: Label[];
  findings: Finding[];
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

export const values = (variables: Variable[]): Values =>
  Object.fromEntries(variables.map(({ name, text }) => [name, text]));

export function runModel(model: Model, seed = randomSeed(), maxSteps = RUN_STEPS): Ran {
  const run = model.run(seed, Math.min(maxSteps, 2 ** 32 - 1));
  const trace = run.steps.map((step) => step.label);
  return { ...run, seed, trace, findings: model.reportPath(trace) };
}

export function publicFinding({
  kind,
  line,
  message,
  trace,
  loopStart,
  inputs,
}: Finding): CheckResult['findings'][number] {
  return {
    kind,
    line,
    message,
    trace,
    ...(loopStart === undefined ? {} : { loopStart }),
    ...(inputs.length > 0 && { inputs: values(inputs) }),
  };
}

export function checkResult(model: Model, { progress, report }: Checked): CheckResult {
  return {
    states: progress.states,
    edges: progress.edges,
    complete: report.complete,
    outputCount: progress.outputCount,
    outputs: model.outcomes({ offset: 0, count: LISTED_OUTPUTS, textsOnly: true }).rows.map((row) => row.text),
    findings: report.findings.map(publicFinding),
  };
}

export function runResult(model: Model, { seed, end, steps, trace, findings }: Ran): RunResult {
  const output = model.state(steps.at(-1)?.to ?? model.first()).console;
  return { seed, end, trace, output, findings: findings.map(publicFinding) };
}
