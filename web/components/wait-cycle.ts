/** A deadlock's cycle: each thread, and an arrow to the one that it waits for. */
import { css, html, svg, type TemplateResult } from 'lit';
import type { StuckThread } from '../engine/types.ts';
import { textWidth } from '../graph/picture.ts';
import type { Messages } from '../i18n/index.ts';
import { clip, threadName } from '../i18n/text.ts';
import { threadClass } from '../styles/palette.ts';

const CHIP = 32;
const ROW = 14;
const RETURN = 40;

export function waitCycle(
  { threads, cycle }: { threads: StuckThread[]; cycle: number[] },
  t: Messages,
): TemplateResult {
  let x = 16;
  const links = cycle.map((thread) => {
    const name = clip(threads.find((stuck) => stuck.thread === thread)?.obstacle?.name ?? '', 18);
    const link = { thread, name, x, end: x + CHIP + Math.max(32, textWidth(name) + 20) };
    x = link.end;
    return link;
  });
  const draw = ({ thread, name, x, end }: (typeof links)[number], index: number) => {
    const isLast = index === links.length - 1;
    const tip = isLast ? links[0].x : end;
    return svg`<g class=${threadClass(thread)}>
      <path class="way" d="M${x + CHIP} ${ROW + 6}H${end}${isLast ? `V${RETURN}H2V${ROW + 6}H${tip}` : ''}"></path>
      <path d="M${tip} ${ROW + 6}l-7 -4v8z"></path>
      <rect x=${x} y=${ROW - 4} width=${CHIP} height="20" rx="5"></rect>
      <text class="name" x=${x + CHIP / 2} y=${ROW + 10}>${threadName(thread)}</text>
      <text x=${(x + CHIP + end) / 2 - 2} y=${ROW}>${name}</text>
    </g>`;
  };
  const order = [...cycle, cycle[0]].map(threadName).join(' → ');
  return html`<svg class="cycle" role="img" aria-label="${t.waitCycle}: ${order}" width=${x + 2} viewBox="0 0 ${x + 2} ${RETURN + 2}">${links.map(draw)}</svg>`;
}

export const waitCycleStyles = css`
  .cycle { display: block; max-width: 100%; margin-top: 4px; }
  .cycle g { fill: var(--thread); }
  .cycle .way { fill: none; stroke: var(--thread); stroke-width: 1.5; stroke-linejoin: round; }
  .cycle text { font: 12px var(--mono); text-anchor: middle; }
  .cycle .name { fill: var(--surface); font-weight: 700; }
`;
