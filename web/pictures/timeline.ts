/** A trace as a figure: a lane for each thread and a row for each step. */
import type { Source } from '../engine/source-lines.ts';
import type { StateView, Step, StepDetail } from '../engine/types.ts';
import { arrowhead } from '../graph/curves.ts';
import type { Messages } from '../i18n/index.ts';
import { columns, threadTitle } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';
import { type Bar, barsOf, drawHistory } from './history.ts';
import { CHARACTER, type Figure, inMonospace, type Markup, paint, tag } from './markup.ts';
import { stepCard } from './step-card.ts';
import { endingRows, type Row, rowOf, setUpLength, setUpRow, withoutIdleRows } from './story.ts';

const [HEADER, GUTTER, GAP, MARGIN] = [32, 48, 8, 10];
/** How far a card reaches to the left of its lifeline. */
const INSET = 12;
const [NARROWEST_CARD, WIDEST_CARD] = [200, 440];

/** Some steps of a trace, and what is needed to tell of them. */
export interface Stretch {
  steps: Step[];
  start: number;
  loopStart?: number;
  /** Of the steps from `start` on, as many as are to be shown. */
  details: StepDetail[];
  /** At the positions that `positionsFor` gives. */
  views: Map<number, StateView>;
}

export interface Timeline {
  rows: Row[];
  titles: string[];
  /** How many steps lie before and after the rows. */
  beyond: [number, number];
  /** The index of the step that starts each thread, and of that which ends it. */
  lives: [number, number][];
  bars: Bar[];
  loopStart?: number;
}

const births = (steps: Step[]): number[] => {
  const born = [-1];
  for (const [index, { action }] of steps.entries()) {
    if (action.call === 'spawn' || action.call === 'fork') born[action.child] = index;
  }
  return born;
};

/** The states that name the threads, that end the set-up, and the last. */
export function positionsFor(steps: Step[], start: number, end: number, loopStart?: number): number[] {
  const firstTurns = births(steps).map((_, thread) => steps.findIndex((step) => step.thread === thread) + 1);
  const all = [start, end, setUpLength(steps, loopStart), ...births(steps).map((index) => index + 1), ...firstTurns];
  return [...new Set(all)].filter((position) => start <= position && position <= end).sort((one, other) => one - other);
}

export function timelineOf(
  { steps, start, loopStart, details, views }: Stretch,
  source: Source,
  t: Messages,
  folds = true,
): Timeline {
  const end = start + details.length;
  const told = details.map((detail, offset) => rowOf(steps[start + offset], start + offset, detail, source, t));
  const setUp = setUpLength(steps, loopStart);
  const [ready, last] = [views.get(setUp), views.get(steps.length)];
  if (folds && start === 0 && setUp > 0 && ready) told.splice(0, setUp, setUpRow(steps.slice(0, setUp), ready, t));
  const rows = [
    ...withoutIdleRows(told, loopStart),
    ...(last ? endingRows(last, steps, loopStart !== undefined, source, t) : []),
  ];

  const born = births(steps);
  const titles = born.map((_, thread) => {
    const seen = [...views.values()].map((view) => view.threads[thread]).filter(Boolean);
    return threadTitle(thread, seen.findLast(({ name }) => name) ?? seen.findLast(({ frames }) => frames.length > 0));
  });
  const ending = (thread: number) =>
    details.findIndex(({ finishes }, at) => finishes && steps[start + at].thread === thread);
  const lives = born.map((index, thread): [number, number] => {
    const hasEnded = views.get(start)?.threads[thread]?.status === 'finished' && loopStart === undefined;
    return [index, hasEnded ? start - 1 : ending(thread) < 0 ? Infinity : start + ending(thread)];
  });
  const bars = barsOf(steps.slice(start), details, last?.failure?.kind === 'linearizability');
  return { rows, titles, beyond: [start, steps.length - end], lives, bars, loopStart };
}

/** Only one card is in each row, so lanes can be far narrower than their cards. */
function lanesFor(titles: string[], room: number): { xs: number[]; card: number; width: number } {
  const least = titles.slice(0, -1).map((title) => (columns(title) + 2) * CHARACTER);
  const spare = room - GUTTER - MARGIN - least.reduce((sum, width) => sum + width, 0);
  const card = Math.max(NARROWEST_CARD, Math.min(WIDEST_CARD, spare));
  const extra = Math.min(card / 2, Math.max(0, spare - card) / Math.max(1, least.length));
  const xs = [GUTTER];
  for (const width of least) xs.push(Math.round(xs[xs.length - 1] + width + extra));
  return { xs, card, width: Math.floor(xs[xs.length - 1] + card + MARGIN) };
}

function birth(child: number, x: number, y: number): Markup {
  const fill = paint(threadClass(child));
  return tag(
    'g',
    { class: 'birth', fill },
    tag('circle', { cx: x, cy: y, r: 4 }),
    tag('path', { d: arrowhead({ x, y: y + 13 }, 0, 1) }),
  );
}

/** Each row has the position after it in `data-position`. */
export function drawTimeline(timeline: Timeline, room: number, t: Messages): { header: Figure; body: Figure } {
  const { rows, titles, beyond, lives, bars, loopStart = Infinity } = timeline;
  const { xs, card, width } = lanesFor(titles, room);
  const note = (text: string, y: number, position: number) =>
    tag('text', { class: 'beyond', x: GUTTER, y, fill: paint('muted'), 'data-position': position }, `⋯ ${text}`);
  let y = beyond[0] > 0 ? 30 : GAP;
  const placed = rows.map((row) => {
    const { content, height } = stepCard(row, card);
    const top = y;
    y += height + GAP + (row.children.length > 0 ? 8 : 0);
    return { row, content, top, height };
  });
  const middleOf = (index: number) => {
    const found = placed.find(({ row }) => row.first <= index && index <= row.last);
    return found ? found.top + found.height : index < beyond[0] ? 0 : y;
  };
  const lifelines = lives.map(([born, ends], thread) =>
    tag('path', {
      class: 'lifeline',
      d: `M${xs[thread] + INSET} ${middleOf(born)}V${middleOf(ends)}`,
      stroke: paint(threadClass(thread)),
      'stroke-width': 2,
      'stroke-opacity': 0.35,
    }),
  );
  const drawn = placed.map(({ row: { first, last, thread, children }, content, top, height }) => {
    const isStep = last >= first;
    const classes = [
      isStep ? 'step' : 'ending',
      threadClass(thread),
      isStep && first >= loopStart && 'loop',
      first === 0 && last > 0 && 'folded',
    ];
    const attributes = { class: classes.filter(Boolean).join(' '), role: 'listitem', 'data-first': isStep && first };
    return tag(
      'g',
      { ...attributes, transform: `translate(0 ${top})`, 'data-position': last + 1 },
      tag('rect', { class: 'band', y: -GAP / 2, width, height: height + GAP, fill: 'none', 'pointer-events': 'all' }),
      isStep && first >= loopStart && tag('rect', { y: -GAP / 2, width: 4, height: height + GAP, fill: paint('loop') }),
      isStep &&
        tag(
          'text',
          { class: 'number', x: GUTTER - 6, y: 17, 'text-anchor': 'end', fill: paint('muted') },
          last > first ? `${first + 1}–${last + 1}` : String(first + 1),
        ),
      tag('g', { transform: `translate(${xs[thread]} 0)` }, content),
      children.map((child) => birth(child, xs[child] + INSET, height)),
    );
  });
  const bottom = y + (beyond[1] > 0 ? 26 : 0);
  const history = bars.length > 0 ? drawHistory(bars, t.story.history) : undefined;
  const body = inMonospace(
    lifelines,
    beyond[0] > 0 && note(t.earlierSteps(beyond[0]), 18, beyond[0]),
    tag('g', { role: 'list', 'aria-label': t.views.timeline }, drawn),
    beyond[1] > 0 && note(t.laterSteps(beyond[1]), y + 12, rows[rows.length - 1].last + 2),
    history && tag('g', { transform: `translate(0 ${bottom})` }, history.content),
  );
  const names = titles.map((title, thread) =>
    tag(
      'text',
      { class: 'lane-name', x: xs[thread] + 4, y: 21, fill: paint(threadClass(thread)), 'font-weight': 700 },
      title,
    ),
  );
  return {
    header: { content: inMonospace(names), width, height: HEADER },
    body: { content: body, width: Math.max(width, history?.width ?? 0), height: bottom + (history?.height ?? 0) },
  };
}

/** Header and rows as one, for a file. */
export function wholeTimeline(timeline: Timeline, t: Messages): Figure {
  const { header, body } = drawTimeline(timeline, 900, t);
  const content = tag('g', {}, header.content, tag('g', { transform: `translate(0 ${HEADER})` }, body.content));
  return { content, width: body.width, height: HEADER + body.height };
}
