/** The calls of `linearizable` objects as bars, so that one can see which overlap. */
import type { Step, StepDetail } from '../engine/types.ts';
import { columns, threadName } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';
import { CHARACTER, type Figure, paint, tag } from './markup.ts';

const [ROW, BAR, TITLE, NAMES, GAP, PADDING] = [28, 22, 28, 36, 12, 8];

export interface Bar {
  thread: number;
  text: string;
  /** Places in the order of all beginnings and ends. */
  begins: number;
  ends?: number;
  isUnexplained?: boolean;
}

/** `steps` and `details` go together. Where the trace `fails`, it is the last result that no order gives. */
export function barsOf(steps: Step[], details: StepDetail[], fails: boolean): Bar[] {
  const marks = details.flatMap(({ calls }, at) => calls.map((mark) => ({ ...mark, thread: steps[at].thread })));
  const bars: Bar[] = [];
  for (const [place, { thread, call, result }] of marks.entries()) {
    const open = bars.find((bar) => bar.thread === thread && bar.text === call && bar.ends === undefined);
    const bar: Bar = (result !== undefined && open) || {
      thread,
      text: call,
      begins: result === undefined ? place : -1,
    };
    if (bar !== open) bars.push(bar);
    if (result === undefined) continue;
    const isUnexplained = fails && place === marks.length - 1;
    const isTelling = result !== 'None' || isUnexplained || call.endsWith('()');
    Object.assign(bar, { ends: place, isUnexplained, text: isTelling ? `${call} → ${result}` : call });
  }
  return bars;
}

const widthOf = ({ text }: Bar): number => columns(text) * CHARACTER + 2 * PADDING;

export function drawHistory(bars: Bar[], title: string): Figure {
  const count = Math.max(...bars.map(({ begins, ends = begins }) => ends)) + 1;
  const xs = new Map([[-1, NAMES]]);
  const xAt = (place: number): number => xs.get(place) ?? NAMES;
  for (let place = 0; place <= count; place++) {
    const ending = bars.filter(({ ends = count }) => ends === place);
    xs.set(place, Math.max(xAt(place - 1) + GAP, ...ending.map((bar) => xAt(bar.begins) + widthOf(bar))));
  }
  // A thread's tasks may have calls that overlap, and each of those needs a row.
  const rows: Bar[][] = [];
  for (const bar of bars.toSorted((one, other) => one.thread - other.thread)) {
    const fits = (row: Bar[]) => row.every(({ thread, ends = count }) => thread === bar.thread && ends < bar.begins);
    (rows.find(fits) ?? rows[rows.push([]) - 1]).push(bar);
  }
  const drawBar = ({ thread, text, begins, ends, isUnexplained }: Bar) =>
    tag(
      'g',
      { class: isUnexplained ? 'bar unexplained' : 'bar' },
      tag('rect', {
        x: xAt(begins),
        width: xAt(ends ?? count) - xAt(begins),
        height: BAR,
        rx: 4,
        fill: paint(isUnexplained ? 'bad-soft' : 'surface'),
        stroke: paint(isUnexplained ? 'bad' : threadClass(thread)),
        'stroke-width': isUnexplained ? 2.5 : 1.5,
        'stroke-dasharray': ends === undefined && '4 3',
      }),
      tag(
        'text',
        { x: xAt(begins) + PADDING, y: 15, ...(isUnexplained && { fill: paint('bad'), 'font-weight': 700 }) },
        text,
      ),
    );
  const drawRow = (row: Bar[], at: number) =>
    tag(
      'g',
      { transform: `translate(0 ${TITLE + at * ROW})` },
      tag(
        'text',
        { x: 12, y: 15, fill: paint(threadClass(row[0].thread)), 'font-weight': 700 },
        threadName(row[0].thread),
      ),
      row.map(drawBar),
    );
  const content = tag(
    'g',
    { class: 'history' },
    tag('text', { x: 12, y: 18, fill: paint('muted') }, `${title} →`),
    rows.map(drawRow),
  );
  return { content, width: Math.ceil(xAt(count)) + GAP, height: TITLE + rows.length * ROW + 4 };
}
