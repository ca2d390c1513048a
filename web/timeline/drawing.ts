/** A trace as SVG: a lane for each thread and a row for each step. For the page and for export alike. */
import { css, nothing, type SVGTemplateResult, svg } from 'lit';
import { placeTag } from '../engine/lines.ts';
import type { Step } from '../engine/types.ts';
import { arrowhead } from '../graph/curves.ts';
import { CHARACTER } from '../graph/picture.ts';
import type { Messages } from '../i18n/index.ts';
import { actionText, tellingLine, writes } from '../i18n/steps.ts';
import { clip, quoted, threadName } from '../i18n/text.ts';
import type { Machine } from '../state/machine.ts';
import { threadClass } from '../styles/threads.ts';

export const ROW = 50;
export const HEADER = 32;
const GUTTER = 48;
const MARGIN = 8;

export interface Lanes {
  /** The step that made each thread, -1 for the first. */
  born: number[];
  /** Each thread's last step. */
  last: number[];
  laneWidth: number;
  width: number;
}

export function lanesOf(steps: Step[], room: number): Lanes {
  const born = [-1];
  const last: number[] = [];
  for (const [index, { action, thread }] of steps.entries()) {
    if (action.call === 'spawn' || action.call === 'fork') born[action.child] = index;
    last[thread] = index;
  }
  const laneWidth = Math.max(170, Math.min(340, Math.floor((room - GUTTER) / born.length)));
  return { born, last, laneWidth, width: GUTTER + born.length * laneWidth };
}

const middleOf = (thread: number, { laneWidth }: Lanes): number => GUTTER + (thread + 0.5) * laneWidth;

/** Each lane's thread, with the function that it runs where that is known. */
export function drawHeader(lanes: Lanes, names: string[]): SVGTemplateResult[] {
  return lanes.born.map((_, thread) => {
    const text = clip(`${threadName(thread)} ${names[thread] ?? ''}`.trim(), lanes.laneWidth / CHARACTER - 2);
    return svg`<text class="lane-name ${threadClass(thread)}" x=${middleOf(thread, lanes)} y="21"
      text-anchor="middle">${text}</text>`;
  });
}

function drawRow(machine: Machine, index: number, lanes: Lanes, t: Messages, select?: (position: number) => void) {
  const { trace, lines } = machine;
  const step = trace.steps[index];
  const { action, thread } = step;
  const detail = trace.detailOf(step);
  const room = Math.floor((lanes.laneWidth - 2 * MARGIN - 14) / CHARACTER);
  const ran = detail && tellingLine(detail, lines);
  const switches = action.call === 'sched' || action.call === 'main';
  const headline = `${placeTag(switches && ran ? machine.locate(ran.line) : step)} ${switches ? (ran?.code ?? '') : actionText(step, t)}`;
  // A call's own effect is already in its headline.
  const shownAlready = (scope: string) =>
    scope === 'console' || scope === 'buffered' || (scope === 'persisted' && action.call === 'crash');
  const wrote = detail
    ? writes({ ...detail, changes: detail.changes.filter(({ scope }) => !shownAlready(scope)) }, t)
    : [];
  const early = action.call === 'main' && action.stderr ? [`stderr ${quoted(action.stderr.text)}`] : [];
  const effects = [...early, ...wrote, ...(detail?.finishes ? [t.finishes] : [])].join(', ');

  const x = GUTTER + thread * lanes.laneWidth + MARGIN;
  const width = lanes.laneWidth - 2 * MARGIN;
  const child = action.call === 'spawn' || action.call === 'fork' ? action.child : undefined;
  const tip = { x: middleOf(child ?? 0, lanes) - 5, y: ROW / 2 };
  const current = index === (trace.within ? trace.position : trace.position - 1);
  const classes = [threadClass(thread), current && 'current', index >= (trace.loopStart ?? Infinity) && 'loop'];
  return svg`<g class="step ${classes.filter(Boolean).join(' ')}" transform="translate(0 ${index * ROW})"
    role="listitem"
      aria-current=${current ? 'step' : 'false'} @click=${() => select?.(index + 1)}>
    <title>${clip(`${threadName(thread)}: ${headline}`, 200)}${effects && `\n${clip(effects, 400)}`}</title>
    <rect class="band" width=${lanes.width} height=${ROW}></rect>
    <rect class="loop-bar" width="4" height=${ROW}></rect>
    <text class="number" x=${GUTTER - 6} y=${ROW / 2 + 4} text-anchor="end">${index + 1}</text>
    ${
      child === undefined
        ? nothing
        : svg`<g class="birth ${threadClass(child)}">
          <path class="shaft" d="M${x + width} ${tip.y}H${tip.x - 4}"></path><path d=${arrowhead(tip, 1, 0)}></path>
          <circle cx=${tip.x + 5} cy=${tip.y} r="4"></circle>
        </g>`
    }
    <rect class="card" x=${x} y="4" width=${width} height=${ROW - 8} rx="6"></rect>
    <text class="headline ${action.call === 'stderr' ? 'stderr' : ''}" x=${x + 8} y=${effects ? 21 : 29}>${clip(headline, room)}</text>
    <text x=${x + 8} y="37">${clip(effects, room)}</text>
  </g>`;
}

/** Rows `start` to `end`, each at its place in the whole trace. */
export function drawRows(
  machine: Machine,
  lanes: Lanes,
  start: number,
  end: number,
  t: Messages,
  select?: (position: number) => void,
) {
  const { trace } = machine;
  const lifelines = lanes.born.map((born, thread) => {
    const last = trace.steps[lanes.last[thread]];
    const until = last && trace.detailOf(last)?.finishes ? lanes.last[thread] + 0.5 : trace.steps.length;
    const [top, bottom] = [Math.max(born + 0.5, start), Math.min(until, end)];
    const path = top < bottom ? `M${middleOf(thread, lanes)} ${top * ROW}V${bottom * ROW}` : '';
    return svg`<path class="lifeline ${threadClass(thread)}" d=${path}></path>`;
  });
  const rows = Array.from({ length: end - start }, (_, offset) => drawRow(machine, start + offset, lanes, t, select));
  return svg`${lifelines}<g role="list" aria-label=${t.views.timeline}>${rows}</g>`;
}

/** Each thread's function, read from the states in which the threads are new. */
export async function threadFunctions({ model, trace }: Machine, { born }: Lanes): Promise<string[]> {
  const views = await model.ask(
    'views',
    born.map((index) => trace.stateAt(index + 1)),
  );
  return views.map((view, thread) => view.threads[thread]?.frames[0]?.function ?? '');
}

export const timelineStyles = css`
  text { font: 12px var(--mono); fill: var(--text); white-space: pre; }
  .lane-name { fill: var(--thread); font-weight: 700; }
  .lifeline { stroke: var(--thread); stroke-width: 2; stroke-opacity: 0.35; }
  .band, .loop-bar { fill: transparent; }
  .loop .loop-bar { fill: light-dark(#d9a406, #e2c55a); }
  text.number { fill: var(--muted); }
  .card { fill: var(--surface); stroke: var(--thread); }
  .headline { fill: var(--thread); }
  .stderr { font-style: italic; }
  .current .card { fill: var(--highlight-soft); stroke: var(--text); stroke-width: 2.5; }
  .birth { fill: var(--thread); }
  .shaft { stroke: var(--thread); stroke-width: 1.5; }
`;
