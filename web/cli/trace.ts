/** A trace as a table of text, or as an SVG file. */
import { WRITING_GRACE } from '../api/explore.ts';
import { shortPlace } from '../engine/lines.ts';
import type { Source } from '../engine/source-lines.ts';
import type { TimeLimit } from '../engine/time-limit.ts';
import type { Label, Model, StateId, StateView, Step } from '../engine/types.ts';
import { en } from '../i18n/en.ts';
import { columns, printable, threadName } from '../i18n/text.ts';
import { asFile } from '../pictures/markup.ts';
import { endingRows, type Row, rowOf, setUpLength, setUpRow, withoutIdleRows } from '../pictures/story.ts';
import { positionsFor, timelineOf, wholeTimeline } from '../pictures/timeline.ts';

/** A longer trace is shown by half as many steps at each end. */
const MOST_ROWS = 10_000;
/** A picture has the last steps. */
const MOST_DRAWN = 200;
/** The effects of a step with longer code go on a line of their own. */
const CODE_COLUMNS = 44;

/** The text of each model that has been compiled. */
export const sources = new WeakMap<Model, Source>();

const sourceOf = (model: Model): Source => sources.get(model) as Source;

/** Stops when the time is up. */
function rowsOf(model: Model, limit: TimeLimit, steps: Step[], start: number, end: number, loopStart?: number): Row[] {
  const inTime = <T>(work: () => T) => limit.attempt(work, WRITING_GRACE);
  const setUp = start === 0 ? setUpLength(steps, loopStart) : 0;
  const rows: Row[] = [];
  let last: StateView | undefined;
  let state: StateId | undefined = steps[start]?.from;
  for (let index = start; index < end && state !== undefined; index++) {
    const [step, earlier]: [Step, StateId] = [steps[index], state];
    const [from, to]: StateId[] = inTime(() => model.labelled(earlier, [step.label])) ?? [];
    state = to;
    if (to === undefined || index < setUp - 1) continue;
    const row = inTime(() =>
      index < setUp
        ? setUpRow(steps.slice(0, setUp), model.state(to), en)
        : rowOf(step, index, model.detail(from, step.label), sourceOf(model), en),
    );
    if (!row) break;
    rows.push(row);
    last = index === steps.length - 1 ? inTime(() => model.state(to)) : undefined;
  }
  // Once the time is up, a label has to do.
  const told = (rows.at(-1)?.last ?? start - 1) + 1;
  const bare = ({ thread, label, line, file }: Step, at: number): Row => ({
    first: told + at,
    last: told + at,
    thread,
    place: { line, file },
    code: String(label),
    effects: [],
    children: [],
  });
  // A failure is told above the table.
  const ending = last && !last.failure ? endingRows(last, steps, loopStart !== undefined, sourceOf(model), en) : [];
  return [...withoutIdleRows(rows, loopStart), ...steps.slice(told, end).map(bare), ...ending];
}

export function* traceTable(model: Model, limit: TimeLimit, trace: Label[], loopStart?: number): Generator<string> {
  const steps = limit.attempt(() => model.replay(trace).steps, WRITING_GRACE);
  if (steps) yield* stepTable(model, limit, steps, loopStart);
  else if (trace.length > 0) yield* ['', `  ${trace.slice(0, MOST_ROWS).join(', ')}`];
}

export function* stepTable(model: Model, limit: TimeLimit, steps: Step[], loopStart?: number): Generator<string> {
  if (steps.length === 0) return;
  const left = Math.max(0, steps.length - MOST_ROWS);
  const ranges =
    left > 0
      ? [
          [0, MOST_ROWS / 2],
          [MOST_ROWS / 2 + left, steps.length],
        ]
      : [[0, steps.length]];
  const rows = ranges.flatMap(([start, end]) => rowsOf(model, limit, steps, start, end, loopStart));
  const number = ({ first, last }: Row) =>
    last < first ? '' : last > first ? `${first + 1}-${last + 1}` : String(first + 1);
  const cells = rows.map((row) => [
    number(row),
    threadName(row.thread),
    row.place ? shortPlace(row.place) : '',
    printable(row.code),
  ]);
  const header = ['step', 'thread', 'line', 'code'];
  const widths = header.map((name, at) =>
    cells.reduce((most, it) => Math.max(most, columns(it[at]) > CODE_COLUMNS ? 0 : columns(it[at])), name.length),
  );
  function* lines([step, thread, line, code]: string[], effects: string): Generator<string> {
    const start = `  ${step.padStart(widths[0])}  ${thread.padEnd(widths[1])}  ${line.padStart(widths[2])}  `;
    const spare = widths[3] - columns(code);
    if (spare >= 0) yield `${start}${code}${' '.repeat(spare)}  ${effects}`.trimEnd();
    else yield* [start + code, ...(effects ? [`${' '.repeat(start.length + widths[3])}  ${effects}`] : [])];
  }
  yield* ['', ...lines(header, 'change')];
  for (const [at, row] of rows.entries()) {
    if (row.first === loopStart) yield '  -- the steps from here on repeat for ever --';
    if (left > 0 && row.first === MOST_ROWS / 2 + left) yield `  -- and ${en.steps(left)} more --`;
    yield* lines(cells[at], row.effects.map(({ text }) => printable(text)).join('; '));
  }
}

export function timelineFile(model: Model, trace: Label[], loopStart?: number): string {
  const { steps } = model.replay(trace);
  const start = Math.max(0, steps.length - MOST_DRAWN);
  const states = model.labelled(
    steps[start]?.from ?? model.first(),
    steps.slice(start).map(({ label }) => label),
  );
  const details = steps.slice(start).map(({ label }, at) => model.detail(states[at], label));
  const views = new Map(
    positionsFor(steps, start, steps.length, loopStart).map((at) => [at, model.state(states[at - start])]),
  );
  return `${asFile(wholeTimeline(timelineOf({ steps, start, loopStart, details, views }, sourceOf(model), en), en))}\n`;
}
