/** `--sample`: many runs, and what they showed. */
import { randomSeed } from '../api/explore.ts';
import { optionsInForce, publicFinding, publicUnsupported } from '../api/results.ts';
import type { TimeLimit } from '../engine/time-limit.ts';
import type { Model, Samples } from '../engine/types.ts';
import type { Job } from './options.ts';
import type { Outcome } from './outcome.ts';
import { count, findingText, quote, unsupportedText } from './text.ts';
import { traceTable } from './trace.ts';

const SLICE_MS = 25;
const MOST_BARS = 50;
const BAR_WIDTH = 24;

export function sample(model: Model, job: Job, limit: TimeLimit): Outcome {
  const { sample: wanted = 1, seed = randomSeed() } = job;
  model.beginSampling(seed);
  for (let runs: number | undefined = 0; runs !== undefined && runs < wanted && limit.remaining > 0; ) {
    runs = limit.within(() => model.sample(wanted, SLICE_MS));
  }
  const samples = model.samples();
  const { runs, steps, unfinished, outputCount, outputs, findings } = samples;
  const unsupported = samples.unsupported.map(publicUnsupported);
  return {
    findings,
    unsupported,
    notice: runs < wanted ? `Sampling met a limit on time or memory after ${count(runs, 'run')}.` : undefined,
    summary: () => ({
      states: steps + runs,
      edges: steps,
      complete: false,
      outputCount,
      outputs: outputs.map(({ text }) => text).sort(),
      findings: findings.map(publicFinding),
      unsupported,
      options: optionsInForce(model.options()),
      seed,
      runs,
      unfinished,
      histogram: outputs.map(({ text, runs }) => ({ output: text, runs })),
    }),
    text: () => sampleText(model, samples, seed, limit),
  };
}

function* sampleText(model: Model, samples: Samples, seed: number, limit: TimeLimit): Generator<string> {
  const { runs, unfinished, outputCount, outputs, findings } = samples;
  yield `${count(runs, 'sampled run')} showed ${count(findings.length, 'problem')}. Repeat them with --seed ${seed}.`;
  yield 'This is not exhaustive: other schedules may fail.';
  if (unfinished > 0) yield `${count(unfinished, 'run')} did not finish.`;
  yield* unsupportedText(samples.unsupported);
  yield* ['', count(outputCount, 'distinct output') + (outputCount > 0 ? ':' : '.')];
  for (const output of outputs.slice(0, MOST_BARS)) {
    const bar = '#'.repeat(Math.ceil((BAR_WIDTH * output.runs) / outputs[0].runs));
    yield `  ${String(output.runs).padStart(String(runs).length)}  ${bar.padEnd(BAR_WIDTH)}  ${quote(output.text)}`;
  }
  const unlisted = outputCount - Math.min(outputs.length, MOST_BARS);
  if (unlisted > 0) yield `  and ${count(unlisted, 'other')}`;
  for (const finding of findings) {
    yield* findingText(finding);
    yield* traceTable(model, limit, finding.trace, finding.loopStart);
  }
}
