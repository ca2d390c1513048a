/** The picture of memory and of the system. */
import type { Source } from '../engine/source-lines.ts';
import type { StateView, StepDetail } from '../engine/types.ts';
import { ARROW, arrowhead } from '../graph/curves.ts';
import type { Messages } from '../i18n/index.ts';
import { columns, threadName } from '../i18n/text.ts';
import type { Moment } from '../state/trace.ts';
import { arrange, HEADING, PADDING, type PlacedBox, type PlacedRow, TITLE } from './box-layout.ts';
import { type Box, boxesOf, markChanges } from './boxes.ts';
import { CHARACTER, type Figure, inMonospace, LINE, type Markup, paint, tag } from './markup.ts';
import { stepCard } from './step-card.ts';
import { rowOf } from './story.ts';

const LOOKS = {
  value: {},
  note: { fill: paint('muted') },
  frame: { fill: paint('muted'), 'font-style': 'italic' },
  waits: { fill: paint('warn'), 'font-weight': 700 },
};

function drawRow({ kind, lines, y, mark }: PlacedRow, width: number): Markup {
  const band = { x: 2, y, width: width - 4, height: lines.length * LINE, rx: 3 };
  return tag(
    'g',
    { class: ['entry', mark].filter(Boolean).join(' '), ...LOOKS[kind] },
    mark === 'written' && tag('rect', { ...band, fill: paint('highlight') }),
    mark === 'read' && tag('rect', { ...band, fill: 'none', stroke: paint('accent'), 'stroke-dasharray': '3 2' }),
    lines.map((line, index) => tag('text', { x: PADDING, y: y + index * LINE + 12 }, line)),
  );
}

function drawBox(
  { id, x, y, width, height, title, subtitle, colour, isFreed, rows, more }: PlacedBox,
  t: Messages,
): Markup {
  const stroke = paint(isFreed ? 'bad' : (colour ?? 'line-strong'));
  const hasRoom = subtitle !== undefined && (columns(title + subtitle) + 1) * CHARACTER <= width - 2 * PADDING;
  return tag(
    'g',
    {
      class: isFreed ? 'box freed' : 'box',
      role: 'group',
      'aria-label': title,
      'data-box': id,
      transform: `translate(${x} ${y})`,
    },
    tag('rect', {
      width,
      height,
      rx: 6,
      fill: paint(isFreed ? 'bad-soft' : 'surface'),
      stroke,
      'stroke-width': colour ? 1.5 : 1,
      'stroke-dasharray': isFreed && '4 3',
    }),
    tag('text', { x: PADDING, y: 16, 'font-weight': 700, fill: paint(isFreed ? 'bad' : (colour ?? 'text')) }, title),
    isFreed && tag('path', { d: `M${PADDING - 2} 12h${columns(title) * CHARACTER + 4}`, stroke, 'stroke-width': 1.5 }),
    hasRoom && tag('text', { x: width - PADDING, y: 16, 'text-anchor': 'end', fill: paint('muted') }, subtitle),
    tag('path', { d: `M0 ${TITLE}h${width}`, stroke: paint('line') }),
    rows.map((row) => drawRow(row, width)),
    more > 0 && tag('text', { class: 'more', x: PADDING, y: height - 8, fill: paint('accent') }, t.more(more)),
  );
}

interface Route {
  start: { x: number; y: number };
  tip: { x: number; y: number };
  /** 1 if the arrow ends to the right, else -1. */
  direction: number;
  d: string;
}

/** A process's way to its parent goes round the outside, clear of what lies between them. */
function treeRoute(from: PlacedBox, y: number, to: PlacedBox, top: number): Route {
  const edge = ({ x, width, column }: PlacedBox) => (column === 0 ? [x, -1] : [x + width, 1]);
  const [[x, out], [toX, toOut]] = [edge(from), edge(to)];
  const tip = { x: toX, y: to.y + TITLE / 2 };
  const over = out === toOut ? '' : `V${top - 7}H${toX + 14 * toOut}`;
  return {
    start: { x, y },
    tip,
    direction: -toOut,
    d: `M${x} ${y}h${14 * out}${over}V${tip.y}H${toX + ARROW * toOut}`,
  };
}

function curveRoute(from: PlacedBox, y: number, to: PlacedBox): Route {
  const [out, direction] = [to.x < from.x ? -1 : 1, to.x > from.x ? 1 : -1];
  const x = out < 0 ? from.x : from.x + from.width;
  const tip = { x: direction > 0 ? to.x : to.x + to.width, y: to.y + TITLE / 2 };
  const reach = to.x === from.x ? Math.min(34, 16 + Math.abs(tip.y - y) / 12) : Math.abs(tip.x - x) / 2;
  const end = tip.x - direction * ARROW;
  return {
    start: { x, y },
    tip,
    direction,
    d: `M${x} ${y}C${x + out * reach} ${y} ${end - direction * reach} ${tip.y} ${end} ${tip.y}`,
  };
}

/** `top` is that of the first boxes. */
function drawArrow(from: PlacedBox, row: PlacedRow, to: PlacedBox, top: number): Markup {
  const isTree = row.key === 'parent' && from.id.startsWith('system');
  const y = from.y + row.y + LINE / 2;
  const { start, tip, direction, d } = isTree ? treeRoute(from, y, to, top) : curveRoute(from, y, to);
  const colour = paint(to.isFreed ? 'bad' : isTree ? 'line-strong' : (from.colour ?? 'muted'));
  return tag(
    'g',
    { class: 'arrow', fill: colour },
    tag('path', { d, fill: 'none', stroke: colour, 'stroke-width': row.mark === 'written' ? 2.5 : 1.2 }),
    tag('path', { d: arrowhead(tip, direction, 0) }),
    tag('circle', { cx: start.x, cy: y, r: 3 }),
  );
}

export interface Scene {
  moment: Moment;
  /** Of the step that led to it. */
  detail?: StepDetail;
  /** The boxes of the states around it, which all keep their places. */
  history: Box[];
  source: Source;
}

export const historyOf = (views: StateView[], t: Messages): Box[] => views.flatMap((view) => boxesOf(view, t));

/** What the step did, as a card. */
export function drawCaption(
  { moment: { step, line, position }, detail, source }: Omit<Scene, 'history'>,
  room: number,
  t: Messages,
): Figure | undefined {
  if (!step || !detail || line !== undefined) return undefined;
  const { content, height } = stepCard(
    rowOf(step, position - 1, detail, source, t),
    room - 24,
    threadName(step.thread),
  );
  return { content: inMonospace(tag('g', { transform: 'translate(12 4)' }, content)), width: room, height: height + 8 };
}

export function drawMemory(
  { moment: { view, previous, step, line }, detail, history }: Scene,
  room: number,
  t: Messages,
  open: ReadonlySet<string>,
): Figure {
  const shown = boxesOf(view, t, step && line === undefined ? { thread: step.thread, detail } : undefined);
  markChanges(shown, previous ? boxesOf(previous, t) : []);
  const { boxes, headings, hidden, width, height } = arrange(shown, history, room, open);
  const arrows = boxes.flatMap((from) =>
    from.rows.flatMap((row) =>
      boxes
        .filter(({ id }) => id === row.target)
        .map((to) => drawArrow(from, row, to, (headings[0]?.y ?? 0) + HEADING)),
    ),
  );
  const content = inMonospace(
    headings.map(({ text, y }) => tag('text', { x: 12, y: y + 15, 'font-weight': 700, fill: paint('muted') }, text)),
    boxes.map((box) => drawBox(box, t)),
    arrows,
    hidden > 0 && tag('text', { x: 12, y: height + 8, fill: paint('muted') }, t.more(hidden)),
  );
  return { content, width: Math.ceil(width), height: height + (hidden > 0 ? 20 : 0) };
}
