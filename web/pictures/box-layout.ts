/** Places boxes in columns. Each has room for all that it ever holds in some states, so none moves between them. */
import { columns, wrap } from '../i18n/text.ts';
import type { Box, BoxRow } from './boxes.ts';
import { CHARACTER, LINE } from './markup.ts';

export const [TITLE, PADDING, HEADING] = [22, 7, 30];
const [MARGIN, ROW_GAP, COLUMN_GAP] = [12, 12, 40];
const [NARROWEST, WIDEST] = [10, 34];
/** A box with more rows folds, and a column with more boxes. */
const MOST_ROWS = 10;
const MOST_BOXES = 24;
const MOST_LINES = 4;

export interface PlacedRow extends BoxRow {
  lines: string[];
  /** From the top of its box. */
  y: number;
}

export interface PlacedBox extends Box {
  x: number;
  y: number;
  width: number;
  height: number;
  rows: PlacedRow[];
}

export interface Arrangement {
  boxes: PlacedBox[];
  headings: { text: string; y: number }[];
  /** How many there was no place for. */
  hidden: number;
  width: number;
  height: number;
}

function folded(box: Box, isOpen: boolean): Box {
  if (isOpen || box.rows.length <= MOST_ROWS + 1 || box.column === 0 || box.colour) return box;
  const rows = box.rows.filter(({ kind, mark }, index) => index < MOST_ROWS || mark || kind === 'waits');
  return { ...box, rows, more: box.more + box.rows.length - rows.length };
}

function measured(box: Box, room: number, isOpen: boolean): { rows: PlacedRow[]; height: number } {
  let y = TITLE + 2;
  const rows = box.rows.map((row) => {
    const all = wrap(row.text, room);
    const lines = isOpen || all.length <= MOST_LINES ? all : [...all.slice(0, MOST_LINES - 1), '…'];
    y += lines.length * LINE + 1;
    return { ...row, lines, y: y - lines.length * LINE - 1 };
  });
  return { rows, height: y + (box.more > 0 ? LINE : 0) + 4 };
}

/** In characters, for each column of a section. They share `room`, which is in pixels. */
function widthsFor(boxes: Box[], used: number[], room: number): number[] {
  const wanted = ({ title, subtitle = '', rows }: Box) =>
    Math.max(
      columns(title + subtitle) + 2,
      ...rows.map((row) => Math.min(WIDEST, columns(row.text) + (row.target ? 1 : 0))),
    );
  const least = used.map((column) =>
    Math.max(
      NARROWEST,
      ...boxes
        .filter((it) => it.column === column)
        .map(({ title, subtitle = '', colour }) => columns(title) + (colour ? columns(subtitle) : 0) + 1),
    ),
  );
  const widths = used.map((column) => Math.max(NARROWEST, ...boxes.filter((it) => it.column === column).map(wanted)));
  const available = (room - 3 * MARGIN - used.length * (2 * PADDING + COLUMN_GAP) + COLUMN_GAP / 2) / CHARACTER;
  while (widths.reduce((sum, width) => sum + width, 0) > available) {
    const slack = widths.map((width, at) => width - Math.max(least[at], 16));
    if (Math.max(...slack) <= 0) break;
    widths[slack.indexOf(Math.max(...slack))]--;
  }
  return widths;
}

/** `history` has the boxes of other states, in order. `open` are the ids of those that the reader has unfolded. */
export function arrange(shown: Box[], history: Box[], room: number, open: ReadonlySet<string>): Arrangement {
  const [now, all] = [shown, [...history, ...shown]].map((boxes) => boxes.map((box) => folded(box, open.has(box.id))));
  const sectionOf = new Map(all.map(({ id, section }) => [id, section]));
  const names = [
    ...new Set([...all.filter(({ id }) => id.startsWith('system')), ...all].map(({ id }) => sectionOf.get(id) ?? '')),
  ];
  const result: Arrangement = { boxes: [], headings: [], hidden: now.length, width: 0, height: MARGIN };
  for (const name of names) {
    const boxes = all.filter(({ id }) => sectionOf.get(id) === name);
    if (name) {
      result.headings.push({ text: name, y: result.height });
      result.height += HEADING;
    }
    const used = [...new Set(boxes.map(({ column }) => column))].sort();
    const [widths, top] = [widthsFor(boxes, used, room), result.height];
    let x = MARGIN + (boxes[0].id.startsWith('system') ? 14 : 0);
    for (const [at, column] of used.entries()) {
      const measure = (box: Box) => measured(box, widths[at], open.has(box.id));
      const heights = new Map<string, number>();
      for (const box of boxes.filter((it) => it.column === column))
        heights.set(box.id, Math.max(heights.get(box.id) ?? 0, measure(box).height));
      // Where many come and go, only those that are there now have a place.
      const ids = [...heights.keys()].filter((id) => heights.size <= MOST_BOXES || now.some((box) => box.id === id));
      const width = Math.ceil(widths[at] * CHARACTER) + 2 * PADDING;
      let y = top;
      for (const id of ids
        .slice(0, MOST_BOXES)
        .sort((one, other) => Number(other.endsWith('globals')) - Number(one.endsWith('globals')))) {
        const box = now.find((it) => it.id === id);
        if (box) result.boxes.push({ ...box, ...measure(box), x, y, width });
        y += (heights.get(id) ?? 0) + ROW_GAP;
      }
      x += width + COLUMN_GAP;
      [result.width, result.height] = [Math.max(result.width, x - COLUMN_GAP / 2 + MARGIN), Math.max(result.height, y)];
    }
  }
  result.hidden -= result.boxes.length;
  return result;
}
