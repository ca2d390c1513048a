/** `tessera conform`: a model as the specification of a real program. */
import { publicUnsupported } from '../api/results.ts';
import { explain } from '../engine/conformance.ts';
import { languageOf } from '../engine/engines.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import { withInvocation } from './invocation.ts';
import { outputsOfJob } from './model.ts';
import type { Conform } from './options.ts';
import { observe } from './program.ts';
import { readSource, writeOut } from './streams.ts';
import { count, incompleteNotice, quote, unsupportedText } from './text.ts';

const LISTED = 50;
/** A program that hangs this often will go on hanging. */
const MOST_TIMEOUTS = 3;

async function tally({ program, runs, runTimeout, system }: Conform) {
  const counts = new Map<string, number>();
  const totals = { runs: 0, timeouts: 0, failures: 0 };
  for (; totals.runs < runs && totals.timeouts < MOST_TIMEOUTS; totals.runs++) {
    const { output, end } = await observe(program, runTimeout, system.stdin);
    if (end === 'timed out') totals.timeouts++;
    else counts.set(output, (counts.get(output) ?? 0) + 1);
    if (end === 'failed') totals.failures++;
  }
  return { counts, ...totals };
}

/** Returns the exit status. */
export async function conform(asked: Conform): Promise<number> {
  const source = await readSource(asked.file);
  const invoked = await withInvocation(asked, source);
  // The real program writes to a pipe, which changes how C buffers.
  const job = languageOf(source) === 'c' ? { ...invoked, system: { stdout: 'pipe', ...invoked.system } } : invoked;
  const checked = await outputsOfJob(job, source, new TimeLimit(job.timeout));
  const { outputs, complete } = checked;
  const { findings, unsupported, neverFinishes } = checked.report;
  const { counts, runs, timeouts, failures } = await tally(job);

  const explained = explain(outputs, [...counts.keys()])
    .map(({ text, ...rest }) => ({ output: text, count: counts.get(text) ?? 0, ...rest }))
    .sort((a, b) => b.count - a.count);
  const seen = explained.filter((it) => it.isPossible).map(({ output, count }) => ({ output, count }));
  const impossible = explained
    .filter((it) => !it.isPossible)
    .map(({ output, count, prefix }) => ({ output, count, prefix }));
  const unseen = outputs.map(({ text }) => text).filter((text) => !counts.has(text));
  const canHang = neverFinishes || findings.some(({ kind }) => ['deadlock', 'livelock', 'runaway'].includes(kind));
  const fits = impossible.length === 0 && (timeouts === 0 || canHang);

  function* lines(): Generator<string> {
    if (fits) yield `All ${count(runs, 'run')} fit the model.`;
    else if (complete) yield 'The program does not conform to the model.';
    else
      yield checked.report.complete ? 'Incomplete: the model has too many outputs to list.' : incompleteNotice(checked);
    yield* unsupportedText(unsupported);
    if (timeouts > 0) yield `${count(timeouts, 'run')} did not end within ${job.runTimeout} s.`;
    if (failures > 0) yield `${count(failures, 'run')} ended with a status other than 0.`;
    if (impossible.length > 0) yield `\n${complete ? 'The model cannot produce' : 'Not found in the model so far'}:`;
    for (const { output, count: times, prefix } of impossible.slice(0, LISTED)) {
      yield `  ${quote(output)} (${count(times, 'time')}). It gets as far as ${quote(prefix)}.`;
    }
    yield `\nSeen: ${seen.length} of the model's ${count(outputs.length, 'output')}.`;
    const rows = [...seen, ...unseen.slice(0, LISTED).map((output) => ({ output, count: 0 }))];
    yield* rows.map(({ output, count: times }) => `  ${String(times).padStart(String(runs).length)}  ${quote(output)}`);
    if (unseen.length > LISTED) yield `  and ${count(unseen.length - LISTED, 'other')}`;
  }
  const summary = {
    conforms: fits,
    complete,
    runs,
    timeouts,
    failures,
    impossible,
    seen,
    unseen: unseen.slice(0, 10_000),
    unsupported: unsupported.map(publicUnsupported),
  };
  await writeOut([`${job.format === 'summary' ? JSON.stringify(summary, null, 2) : [...lines()].join('\n')}\n`]);
  return fits ? 0 : complete ? 1 : 3;
}
