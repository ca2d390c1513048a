/** Runs or checks one model and writes the result. */
import { Unstarted } from '../api/compile.ts';
import { checkResult, randomSeed, runModel, runResult, WRITING_GRACE } from '../api/explore.ts';
import { optionsInForce, publicCut, publicUnsupported } from '../api/results.ts';
import { started as engines } from '../engine/engines.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import type { Format, Label, Model } from '../engine/types.ts';
import { withInvocation } from './invocation.ts';
import { compileJob, searchJob } from './model.ts';
import type { Job } from './options.ts';
import type { Outcome } from './outcome.ts';
import { ProgressLine } from './progress.ts';
import { sample } from './sample.ts';
import { readSource, writeOut } from './streams.ts';
import {
  type Cost,
  checkText,
  incompleteNotice,
  reductionNames,
  runNotice,
  runText,
  unstartedNotice,
  unsupportedLine,
} from './text.ts';
import { timelineFile } from './trace.ts';
import { verify, verifySummary } from './verify.ts';

const DRAWN_RUN = 200;

/** Returns the exit status. */
export async function runJob(asked: Job): Promise<number> {
  const source = await readSource(asked.file);
  const job = await withInvocation(asked, source);
  const [started, limit] = [performance.now(), new TimeLimit(job.timeout)];
  const bytes = (): number => Math.max(...[...engines.values()].map((memory) => memory.buffer.byteLength));
  const cost = (): Cost => ({ seconds: (performance.now() - started) / 1000, bytes: bytes() });
  const outcome = await outcomeOf(job, source, limit, cost);

  await writeOut(await render(job, source, outcome, cost));
  const tracebacks = outcome.findings.flatMap((finding) =>
    finding.failure && !finding.property ? [finding.failure.traceback.trimEnd()] : [],
  );
  const showsFindings = job.format === 'summary' || job.format === 'text';
  if (!showsFindings)
    for (const line of [...tracebacks, ...outcome.unsupported.map(unsupportedLine)]) console.error(line);
  if (outcome.notice && job.format !== 'text') console.error(`tessera: ${outcome.notice}`);

  if ((showsFindings || job.format === 'svg' ? outcome.findings : tracebacks).length > 0) return 1;
  return outcome.unsupported.length > 0 || outcome.isIncomplete ? 3 : 0;
}

async function outcomeOf(job: Job, source: string, limit: TimeLimit, cost: () => Cost): Promise<Outcome> {
  try {
    const model = compileJob(job, source, limit);
    return {
      model: () => model,
      ...(await { check, run, sample, verify }[job.command](model, job, limit, cost, source)),
    };
  } catch (error) {
    if (error instanceof Unstarted) return unstarted(error, job, source);
    throw error;
  }
}

function unstarted(error: Unstarted, job: Job, source: string): Outcome {
  const [{ unsupported }, notice] = [error.result, unstartedNotice(error)];
  const isThorough = job.command === 'check' || job.command === 'verify';
  const empty = { json: JSON.stringify({ source, vertices: [], edges: [] }, null, 2), dot: 'digraph states {\n}' };
  return {
    findings: [],
    unsupported,
    notice,
    isIncomplete: isThorough,
    summary: () => ({
      ...(job.command === 'verify' ? verifySummary(error.verified) : error.result),
      seed: isThorough ? undefined : (job.seed ?? randomSeed()),
    }),
    text: () => [notice, ...unsupported.map((it) => `  ${unsupportedLine(it)}`)],
    graph: (format) => [`${empty[format]}\n`],
  };
}

async function check(model: Model, job: Job, limit: TimeLimit, cost: () => Cost): Promise<Outcome> {
  const checked = await searchJob(model, job, limit);
  return {
    findings: checked.report.findings,
    unsupported: checked.report.unsupported.map(publicUnsupported),
    notice: checked.report.complete ? undefined : incompleteNotice(checked),
    isIncomplete: !checked.report.complete,
    summary: () => ({
      ...checkResult(model, checked),
      reductions: reductionNames(checked.progress),
      shrunk: model.options().shrink ? checked.report.cuts.map(publicCut) : undefined,
    }),
    text: () => checkText(model, checked, limit, cost),
    graph: (format) => chunks(model, format, limit),
  };
}

async function run(
  model: Model,
  { seed, maxStates, format }: Job,
  limit: TimeLimit,
  cost: () => Cost,
): Promise<Outcome> {
  const [line, maxSteps] = [new ProgressLine(), maxStates === undefined ? undefined : maxStates - 1];
  const ran = await runModel(model, limit, { seed, maxSteps }, (used) => line.showRun(used, cost().seconds));
  line.clear();
  return {
    findings: ran.findings,
    unsupported: ran.unsupported.map(publicUnsupported),
    notice: runNotice(ran, format),
    path: ran.longRun === 'ended' ? [] : ran.trace,
    summary() {
      const { seed, output, findings, unsupported, startDropped } = runResult(ran);
      const outputs = ran.end === 'final' ? [output] : [];
      const [edges, options] = [ran.steps.length, optionsInForce(model.options())];
      return {
        states: edges + 1,
        edges,
        complete: false,
        outputCount: outputs.length,
        outputs,
        findings,
        unsupported,
        options,
        seed,
        start_dropped: startDropped,
      };
    },
    text: () => runText(model, ran, limit),
    graph: (format) => chunks(model, format, limit, ran.trace),
  };
}

async function render(
  job: Job,
  source: string,
  outcome: Outcome,
  cost: () => Cost,
): Promise<Iterable<string | Uint8Array>> {
  switch (job.format) {
    case 'json':
    case 'dot':
      return outcome.graph?.(job.format) ?? [];
    case 'summary':
      return [summaryJson(outcome.summary(), cost())];
    case 'text':
      return [[...outcome.text(), ''].join('\n')];
    case 'svg': {
      const [model, finding] = [outcome.model?.(), outcome.findings.find(({ trace }) => trace.length > 0)];
      const trace = outcome.path?.length ? outcome.path : finding?.trace;
      if (model && !trace) console.error('tessera: There is no finding to draw, so this is one run.');
      const any = (): Label[] => model?.run(job.seed ?? 0, DRAWN_RUN).steps.map(({ label }) => label) ?? [];
      return model ? [timelineFile(model, trace ?? any(), outcome.path ? undefined : finding?.loopStart)] : [];
    }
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

function* chunks(model: Model, format: Format, limit: TimeLimit, path?: Label[]): Generator<Uint8Array> {
  model.beginExport(format, path);
  // The edges come after the states, and need some time too.
  const forStates = new TimeLimit(Math.max(limit.remaining + WRITING_GRACE - 0.2, 0.1));
  const next = () => forStates.within(() => model.nextChunk());
  for (let chunk = next(); chunk; chunk = next()) yield chunk;
  if (model.isExportCut()) console.error('tessera: Only the first states are written, for lack of time or room.');
}

function summaryJson(summary: ReturnType<Outcome['summary']>, cost: Cost): string {
  const { states, edges, complete, outputCount, outputs, findings: _, ...more } = summary;
  const findings = summary.findings.map(({ loopStart, ...finding }) => ({ ...finding, loop_start: loopStart }));
  const fields = { states, edges, complete, output_count: outputCount, outputs, findings, ...more, ...cost };
  return `${JSON.stringify(fields, null, 2)}\n`;
}
