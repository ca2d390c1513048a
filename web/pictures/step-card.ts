/** One row of a story as a card. Nothing in it is cut: long lines wrap. */
import { placeTag } from '../engine/lines.ts';
import { columns, wrap } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';
import { CHARACTER, LINE, type Markup, paint, tag } from './markup.ts';
import type { Effect, Row } from './story.ts';

const PADDING = 8;

const LOOKS: Record<Effect['kind'], Record<string, string | number>> = {
  read: { fill: paint('muted'), 'font-style': 'italic' },
  write: { 'font-weight': 700 },
  local: { fill: paint('muted') },
  call: {},
  failure: { fill: paint('bad'), 'font-weight': 700 },
  block: { fill: paint('warn'), 'font-weight': 700 },
};

/** Short effects share a line. */
function linesOf(effects: Effect[], room: number): Effect[][] {
  const lines: Effect[][] = [];
  let used = room;
  for (const piece of effects.flatMap(({ kind, text }) => wrap(text, room).map((text) => ({ kind, text })))) {
    used += 3 + columns(piece.text);
    if (used <= room) lines[lines.length - 1].push(piece);
    else [lines[lines.length], used] = [[piece], columns(piece.text)];
  }
  return lines;
}

/** At the origin. `title` goes before the line's number. */
export function stepCard(row: Row, widest: number, title = ''): { content: Markup; height: number } {
  const room = Math.floor((widest - 2 * PADDING) / CHARACTER);
  const headline = wrap([title, row.place && placeTag(row.place), row.code].filter(Boolean).join(' '), room);
  const lines = linesOf(row.effects, room);
  const height = (headline.length + lines.length) * LINE + PADDING + 2;
  const [colour, isStep] = [paint(threadClass(row.thread)), row.last >= row.first];
  const text = (index: number, attributes: object, ...content: (Markup | string)[]) =>
    tag('text', { x: PADDING, y: (index + 1) * LINE + 1, ...attributes }, content);
  const frame = {
    class: 'card',
    width: widest,
    height,
    rx: 6,
    fill: paint(isStep ? 'surface' : row.effects[0].kind === 'failure' ? 'bad-soft' : 'warn-soft'),
    stroke: colour,
  };
  const content = tag(
    'g',
    {},
    tag('rect', { ...frame, 'stroke-dasharray': !isStep && '4 3' }),
    headline.map((line, index) => text(index, { class: 'headline', fill: colour }, line)),
    lines.map((line, index) =>
      text(
        headline.length + index,
        {},
        ...line.flatMap(({ kind, text }, at) => [
          at > 0 ? ' · ' : '',
          tag('tspan', { class: kind, ...LOOKS[kind] }, text),
        ]),
      ),
    ),
  );
  return { content, height };
}
