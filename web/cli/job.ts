/** Runs or checks one model and writes the result. */
import type { Ran } from '../api/explore.ts';
import { checkResult, RUN_STEPS, runModel, runResult } from '../api/explore.ts';
import type { CheckResult } from '../api/types.ts';
import type { Finding, Label, Model } from '../engine/types.ts';
import { startEngine } from './engine.ts';
import { compileJob, searchJob } from './model.ts';
import type { Job } from './options.ts';
import { sample } from './sample.ts';
import { readSource, writeOut } from './streams.ts';
import { type Cost, checkText, incompleteNotice, reductionNames, runText, stoppedRunNotice } from './text.ts';

/** What a run, a check and samples have in common. */
export interface Outcome {
  findings: Finding[];
  /** Says which limit was met, if one was. */
  notice?: string;
  /** A run's path. */
  path?: Label[];
  summary(): CheckResult & Record<string, unknown>;
  text(): Iterable<string>;
}

/** Returns the exit status. */
export async function runJob(job: Job): Promise<number> {
  const source = await readSource(job.file);
  const { memory } = startEngine();
  const started = performance.now();
  const cost = (): Cost => ({ seconds: (performance.now() - started) / 1000, bytes: memory.buffer.byteLength });
  const model = compileJob(job, source);
  const outcome = await { check, run, sample }[job.command](model, job, cost);

  await writeOut(await render(model, job, source, outcome, cost));
  const tracebacks = outcome.findings.flatMap((finding) =>
    finding.failure && finding.thread !== undefined ? [finding.failure.traceback.trimEnd()] : [],
  );
  const showsFindings = job.format === 'summary' || job.format === 'text';
  if (!showsFindings) for (const traceback of tracebacks) console.error(traceback);
  if (outcome.notice && job.format !== 'text') console.error(`tessera: ${outcome.notice}`);

  if ((showsFindings ? outcome.findings : tracebacks).length > 0) return 1;
  return job.command === 'check' && outcome.notice ? 3 : 0;
}

async function check(model: Model, job: Job, cost: () => Cost): Promise<Outcome> {
  const checked = await searchJob(model, job);
  return {
    findings: checked.report.findings,
    notice: checked.report.complete ? undefined : incompleteNotice(checked),
    summary: () => ({ ...checkResult(model, checked), reductions: reductionNames(checked.progress) }),
    text: () => checkText(model, checked, cost),
  };
}

/** A run cannot be interrupted, so under a timeout it is repeated from the same seed at twice the length. */
function runWithin(model: Model, { seed, maxStates, timeout }: Job, cost: () => Cost): Ran {
  const maxSteps = maxStates === undefined ? RUN_STEPS : maxStates - 1;
  if (timeout === undefined) return runModel(model, seed, maxSteps);
  let ran = runModel(model, seed, Math.min(1, maxSteps));
  while (ran.end === 'limit' && ran.steps.length < maxSteps && cost().seconds < timeout) {
    ran = runModel(model, ran.seed, Math.min(2 * ran.steps.length, maxSteps));
  }
  return ran;
}

function run(model: Model, job: Job, cost: () => Cost): Outcome {
  const ran = runWithin(model, job, cost);
  return {
    findings: ran.findings,
    notice: ran.end === 'limit' ? stoppedRunNotice(ran) : undefined,
    path: ran.trace,
    summary() {
      const { seed, output, findings } = runResult(model, ran);
      const outputs = ran.end === 'final' ? [output] : [];
      const edges = ran.steps.length;
      return { states: edges + 1, edges, complete: false, outputCount: outputs.length, outputs, findings, seed };
    },
    text: () => runText(model, ran),
  };
}

async function render(
  model: Model,
  job: Job,
  source: string,
  outcome: Outcome,
  cost: () => Cost,
): Promise<Iterable<string | Uint8Array>> {
  switch (job.format) {
    case 'json':
    case 'dot':
      model.beginExport(job.format, outcome.path);
      return chunks(model);
    case 'summary':
      return [summaryJson(outcome.summary(), cost())];
    case 'text':
      return [[...outcome.text(), ''].join('\n')];
    case 'html': {
      const { htmlFile } = await import('./html.ts');
      const finding = outcome.findings.at(0);
      const trace = outcome.path ?? finding?.trace;
      const options = {
        ...job.system,
        maxStates: job.maxStates,
        maxSeconds: job.timeout,
        memoryMb: job.maxMemory,
        seed: job.seed,
        reduce: job.reduce ? ('on' as const) : undefined,
      };
      return [await htmlFile({ source, defines: job.defines, options, trace, loopStart: finding?.loopStart })];
    }
  }
}

function* chunks(model: Model): Generator<Uint8Array> {
  for (let chunk = model.nextChunk(); chunk; chunk = model.nextChunk()) yield chunk;
}

function summaryJson(summary: ReturnType<Outcome['summary']>, cost: Cost): string {
  const { states, edges, complete, outputCount, outputs, findings: _, ...more } = summary;
  const findings = summary.findings.map(({ loopStart, ...finding }) => ({ ...finding, loop_start: loopStart }));
  const fields = { states, edges, complete, output_count: outputCount, outputs, findings, ...more, ...cost };
  return `${JSON.stringify(fields, null, 2)}\n`;
}
