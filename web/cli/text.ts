/** `--format text`: the summary for people. Each generator yields lines. */
import type { Unstarted } from '../api/compile.ts';
import type { Checked, Ran } from '../api/explore.ts';
import { checkResult, MEGABYTE } from '../api/explore.ts';
import { publicUnsupported } from '../api/results.ts';
import type { TimeLimit } from '../engine/time-limit.ts';
import type { Cut, Finding, Model, Progress, Unsupported } from '../engine/types.ts';
import { englishLine } from '../i18n/places.ts';
import type { Job } from './options.ts';
import { stepTable, traceTable } from './trace.ts';

const LISTED_BYTES = 1_000_000;

export interface Cost {
  seconds: number;
  bytes: number;
}

/** `toLocaleString` would load ICU's number data, which slows the start. */
export function count(amount: number, noun: string): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${amount === 1 ? '' : 's'}`;
}

const LIMIT_FLAGS: Record<string, string> = { states: '--max-states', time: '--timeout', memory: '--max-memory' };

export function cutsText(cuts: Cut[]): string {
  const each = cuts.map(
    ({ what, to, isDraw, ...at }) => `${isDraw ? 'the draw from ' : ''}\`${what}\` on ${englishLine(at)} cut to ${to}`,
  );
  return each.join(' and ');
}

export function leftOutText(findings: Finding[]): string[] {
  return findings.map(
    ({ kind, ...at }) => `Not counted: the ${kind} at ${englishLine(at)}, which the cuts may have caused.`,
  );
}

export function* warnings(model: Model): Generator<string> {
  if (model.options().ignoresMain) yield 'main() never runs: the file is a script, and nothing in it calls main().';
  if (model.options().ignoresRecover) yield 'recover() never runs. Use --crashes 1 to let the power fail.';
  if (model.options().hasWeakOrders)
    yield `It uses orders weaker than seq_cst, and was checked under memory=${model.options().memory}. C allows them more than that.`;
  const forgotten = model.options().forgottenGlobals.join(', ');
  if (forgotten)
    yield `recover() reads ${forgotten}, which main() assigns. A power loss resets every global, so that checks nothing.`;
}

export function incompleteNotice({ progress, report }: Checked): string {
  const { status, states } = progress;
  if (status === 'shrunk') return `Shrunk: every path was checked, but with ${cutsText(report.cuts)}.`;
  if (status === 'unsupported')
    return 'Incomplete: some paths need something that Tessera lacks. The rest of them is unchecked.';
  return (
    `Incomplete: the search stopped at its limit on ${status} (${LIMIT_FLAGS[status]}) ` +
    `after ${count(states, 'state')}. The rest is unchecked.`
  );
}

export function unstartedNotice({ result }: Unstarted): string {
  return result.unsupported.length > 0
    ? 'Incomplete: the program needs something that Tessera lacks, so none of it is checked.'
    : 'Incomplete: the limit on time (--timeout) came before the top level had ended.';
}

export const unsupportedLine = ({ message, ...at }: Unsupported): string =>
  `unsupported at ${englishLine(at)}: ${message}`;

export function unsupportedText(unsupported: Unsupported[]): string[] {
  return unsupported.map((it) => `  ${unsupportedLine(publicUnsupported(it))}`);
}

export function reductionNames({ reductions }: Progress): string[] | undefined {
  if (!reductions) return undefined;
  const { deadVariables, symmetry, partialOrder } = reductions;
  const optional = [deadVariables && 'dead variables', symmetry && 'symmetry', partialOrder && 'partial order'];
  return ['running thread', 'finished processes', ...optional.filter((name) => name !== false)];
}

function droppedStartNotice({ steps, seed }: Ran, format: Job['format']): string {
  const kept = format === 'html' ? 'the page has no trace' : `the trace has its last ${count(steps.length, 'step')}`;
  const consoles = format === 'json' ? ' A long stdout has only its end there: --format text gives it all.' : '';
  return `The run was too long to keep: its start was dropped, and ${kept}. --seed ${seed} repeats it.${consoles}`;
}

/** Absent where the run met no limit. */
export function runNotice(ran: Ran, format: Job['format']): string | undefined {
  const { steps, end, isLate, longRun } = ran;
  if (end !== 'limit') {
    const late = isLate && 'The time ran out (--timeout), so properties may be unchecked.';
    return [longRun === 'ended' && droppedStartNotice(ran, format), late].filter(Boolean).join(' ') || undefined;
  }
  const stopped = `The run stopped at its limit after ${count(steps.length, 'step')}, without finishing.`;
  if (longRun === 'circling') return `${stopped} It keeps coming back to the same states, and may never end.`;
  const further = longRun ? ' It went on for much longer without ending, so only its start is shown.' : '';
  return `${stopped}${further} See ${isLate ? '--timeout' : '--max-states'}.`;
}

function* verdict(checked: Checked): Generator<string> {
  const { progress, report } = checked;
  const states = count(progress.states, 'state');
  if (report.findings.length > 0) {
    yield `Found ${count(report.findings.length, 'problem')} in ${states}.`;
    yield* report.findings.map((finding) => `  ${heading(finding)}`);
  } else if (report.complete) {
    yield `No problems found in ${states}.`;
  }
  if (!report.complete) yield incompleteNotice(checked);
  yield* unsupportedText(report.unsupported);
  yield* leftOutText(report.leftOut);
  if (progress.reductions)
    yield `Reduced by: ${reductionNames(progress)?.join(', ')}. Traces need not be the shortest.`;
  if (report.neverFinishes && !report.findings.some((finding) => finding.kind === 'deadlock')) {
    const hasLiveness = report.properties.some((property) => property.kind === 'always_eventually');
    yield `The model never finishes.${hasLiveness ? '' : ' Progress is unchecked without an @always_eventually function.'}`;
  }
}

export function* checkText(model: Model, checked: Checked, limit: TimeLimit, cost: () => Cost): Generator<string> {
  const { outputs, outputCount, states, edges } = checkResult(model, checked, LISTED_BYTES);
  const { seconds, bytes } = cost();
  yield* verdict(checked);
  yield* warnings(model);
  yield '';
  yield count(outputCount, 'distinct output') + (outputCount > 0 ? ':' : '.');
  yield* outputs.map((output) => `  ${JSON.stringify(output)}`);
  if (outputCount > outputs.length) yield `  and ${count(outputCount - outputs.length, 'other')}`;
  yield '';
  const sizes = `${count(states, 'state')}, ${count(edges, 'edge')}, depth ${checked.progress.depth}`;
  yield `${sizes}, ${seconds.toFixed(2)} s, ${Math.ceil(bytes / MEGABYTE)} MB`;
  for (const finding of checked.report.findings) {
    yield* findingText(finding);
    yield* traceTable(model, limit, finding.trace, finding.loopStart);
  }
  for (const { property, trace, ...at } of checked.report.witnesses) {
    yield* ['', `${property} at ${englishLine(at)} is reachable:`];
    yield* traceTable(model, limit, trace);
  }
}

const ENDINGS = {
  final: 'finished',
  failed: 'failed',
  unsupported: 'met something that Tessera lacks',
  blocked: 'had every thread blocked',
};

export function* runText(model: Model, ran: Ran, limit: TimeLimit): Generator<string> {
  const { end, steps, longRun, output, stderr } = ran;
  if (end !== 'limit')
    yield `The run ${ENDINGS[end]}${longRun === 'ended' ? '' : ` after ${count(steps.length, 'step')}`}.`;
  const notice = runNotice(ran, 'text');
  if (notice) yield notice;
  yield* unsupportedText(ran.unsupported);
  yield `This is one path: repeat it with --seed ${ran.seed}, or try them all with --check.`;
  yield* ['', `Output: ${JSON.stringify(output)}`];
  if (stderr) yield `Standard error: ${JSON.stringify(stderr)}`;
  yield* stepTable(model, limit, steps);
  for (const finding of ran.findings) yield* findingText(finding);
}

export function heading({ kind, message, ...at }: Finding): string {
  return `${kind} at ${englishLine(at)}: ${message}`;
}

export function* findingText(finding: Finding): Generator<string> {
  yield* ['', heading(finding)];
  if (finding.failure) yield finding.failure.traceback.trimEnd().replace(/^/gm, '  ');
}

/** An output on one line, cut short if it is very long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 2000 ? `${text.slice(0, 2000)}…` : text);
}
