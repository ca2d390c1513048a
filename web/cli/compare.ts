/** `tessera compare`: whether every output of one model is an output of another. */
import { publicUnsupported } from '../api/results.ts';
import { explain } from '../engine/conformance.ts';
import { TimeLimit } from '../engine/time-limit.ts';
import { withInvocation } from './invocation.ts';
import { outputsOfJob } from './model.ts';
import { type Compare, UsageError } from './options.ts';
import { readSource, writeOut } from './streams.ts';
import { count, quote, unsupportedText } from './text.ts';
import { traceTable } from './trace.ts';

const LISTED = 100;

const mentions = (source: string, name: string): boolean => source.split(/[^\p{L}\p{N}_]+/u).includes(name);

/** Returns the exit status. */
export async function compare(job: Compare): Promise<number> {
  const sources = [await readSource(job.specification), await readSource(job.file)];
  const stray = Object.keys(job.defines).find((name) => !sources.some((source) => mentions(source, name)));
  if (stray) throw new UsageError(`A value is given for ${stray}, but neither model mentions that name.`);
  const search = async (file: string, source: string, system: Compare['system'], limit: TimeLimit) => {
    const defines = Object.fromEntries(Object.entries(job.defines).filter(([name]) => mentions(source, name)));
    return outputsOfJob(await withInvocation({ ...job, file, defines, system }, source), source, limit);
  };
  const { system } = await withInvocation(job, sources[1]);
  const { stdin, args } = system;
  const limit = new TimeLimit(job.timeout);
  // A specification is meant as it is written, so flags such as --preempt are for the implementation.
  const specification = await search(
    job.specification,
    sources[0],
    { stdin, args },
    new TimeLimit(limit.remaining / 2),
  );
  const { model, report, outputs, complete } = await search(job.file, sources[1], system, limit);

  const explained = explain(
    specification.outputs,
    outputs.map(({ text }) => text),
  );
  const beyond = outputs.map((output, at) => ({ ...output, ...explained[at] })).filter((it) => !it.isPossible);
  const extra = beyond
    .slice(0, LISTED)
    .map(({ text, prefix, state }) => ({ output: text, prefix, trace: model.pathTo(state) ?? [] }));
  const isDecided = beyond.length > 0 ? specification.complete : complete;

  function* lines(): Generator<string> {
    if (!isDecided) yield 'Incomplete: a search did not get to its end, so this is undecided.';
    else if (beyond.length === 0)
      yield `Within: each of the ${count(outputs.length, 'output')} of ${job.file} is an output of ${job.specification}.`;
    else yield `Not within: ${job.specification} cannot produce ${count(beyond.length, 'output')} of ${job.file}.`;
    if (specification.report.unsupported.length > 0)
      yield* [`In ${job.specification}:`, ...unsupportedText(specification.report.unsupported)];
    if (report.unsupported.length > 0) yield* [`In ${job.file}:`, ...unsupportedText(report.unsupported)];
    if (report.findings.length > 0)
      yield `${job.file} also has ${count(report.findings.length, 'finding')}: see --check.`;
    for (const [index, { output, prefix, trace }] of extra.entries()) {
      yield `\n${quote(output)}. The specification gets as far as ${quote(prefix)}.`;
      if (index === 0) yield* traceTable(model, limit, trace);
    }
  }
  const summary = {
    within: isDecided && beyond.length === 0,
    complete: isDecided,
    extra_count: beyond.length,
    extra,
    unsupported: report.unsupported.map(publicUnsupported),
  };
  await writeOut([`${job.format === 'summary' ? JSON.stringify(summary, null, 2) : [...lines()].join('\n')}\n`]);
  return isDecided ? Number(beyond.length > 0) : 3;
}
