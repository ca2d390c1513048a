/** A picture as SVG, for the page and for export alike. */
import { css, nothing, type SVGTemplateResult, svg } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { StateId, StateView, Step } from '../engine/types.ts';
import type { Messages } from '../i18n/index.ts';
import { threadName } from '../i18n/text.ts';
import { LINE } from '../pictures/markup.ts';
import { edgeKey, type Trace } from '../state/trace.ts';
import { threadClass } from '../styles/palette.ts';
import { EDGES_PER_PAGE } from './explorer.ts';
import { LABEL_HEIGHT, PADDING, type Picture, type PlacedLink, type PlacedNode, textWidth } from './picture.ts';

export interface GraphActions {
  /** The pointer is over this step, or has left it. */
  point(step?: Step): void;
  select(id: StateId): void;
  follow(step: Step): void;
  unfold(steps: Step[]): void;
  expand(id: StateId, offset: number): void;
}

/** What lies on a trace. */
export interface Marks {
  states: Set<StateId>;
  edges: Set<string>;
  loop: Set<string>;
}

export function marksOf({ steps, first, loopStart }: Trace): Marks {
  return {
    states: new Set([first, ...steps.map((step) => step.to)]),
    edges: new Set(steps.map(edgeKey)),
    loop: new Set(steps.slice(loopStart ?? steps.length).map(edgeKey)),
  };
}

export const GLYPHS = { first: '▸', final: '■', failed: '✕', unsupported: '?', stuck: '↻', doomed: '!' } as const;
export type Kind = keyof typeof GLYPHS;

export function kindOf({ status, stuck, doomed }: StateView): Kind | undefined {
  if (status === 'failed' || status === 'unsupported' || status === 'final') return status;
  if (stuck) return 'stuck';
  if (status === 'first') return status;
  return doomed ? 'doomed' : undefined;
}

/** A rounded label around a centre. */
function pill(text: string, x: number, y: number, width = textWidth(text) + 12): SVGTemplateResult {
  return svg`<rect x=${x - width / 2} y=${y - LABEL_HEIGHT / 2} width=${width} height=${LABEL_HEIGHT} rx="9"></rect>
    <text x=${x} y=${y + 4} text-anchor="middle">${text}</text>`;
}

function choiceButtons(node: PlacedNode, t: Messages, actions?: GraphActions) {
  const { view, width, height, unopened, pageOffset } = node;
  const button = (text: string, name: string, x: number, offset: number) =>
    svg`<g class="more" role="button" tabindex="-1" aria-label=${name} @click=${() => actions?.expand(view.id, offset)}>
      ${pill(text, x, height + 3, Math.max(28, textWidth(text) + 12))}</g>`;
  if (unopened > 0) return button(`+${unopened}`, t.showChoices(unopened), width / 2, 0);
  if (pageOffset === undefined) return nothing;
  const end = Math.min(pageOffset + EDGES_PER_PAGE, view.choiceCount);
  return svg`<g class="more range">${pill(`${pageOffset + 1}–${end}/${view.choiceCount}`, width / 2, height + 3)}</g>
    ${pageOffset > 0 ? button('‹', t.earlierChoices, 18, pageOffset - EDGES_PER_PAGE) : nothing}
    ${end < view.choiceCount ? button('›', t.laterChoices, width - 18, end) : nothing}`;
}

/** A word where no edge can pass, and otherwise a sign in the corner that the legend explains. */
function tag(kind: Kind, { width, height }: PlacedNode, t: Messages): SVGTemplateResult {
  if (kind === 'stuck' || kind === 'doomed') return pill(GLYPHS[kind], 0, 0, LABEL_HEIGHT);
  const text = `${GLYPHS[kind]} ${t.stateKind[kind]}`;
  return kind === 'first' ? pill(text, textWidth(text) / 2, -3) : pill(text, width / 2, height + 3);
}

function drawNode(node: PlacedNode, current: boolean, onTrace: boolean, t: Messages, actions?: GraphActions) {
  const { view, lines, x, y, width, height } = node;
  const kind = kindOf(view);
  const classes = { node: true, current, 'on-trace': onTrace, doomed: view.doomed, [kind ?? 'plain']: true };
  const name = [kind && t.stateKind[kind], ...lines.map(({ text }) => text)].filter(Boolean).join(', ');
  const corner = kind === 'failed' ? 0 : 8;
  return svg`<g class=${classMap(classes)} transform="translate(${x} ${y})" data-state=${view.id}>
    <g class="state" role="button" tabindex=${current ? 0 : -1} aria-label=${name} aria-current=${current}
       @click=${() => actions?.select(view.id)}>
      <rect class="box" width=${width} height=${height} rx=${corner}></rect>
      ${
        kind === 'final'
          ? svg`<rect class="rim" x="3.5" y="3.5" width=${width - 7} height=${height - 7}
        rx="5"></rect>`
          : nothing
      }
      ${lines.map(
        ({ text, thread }, row) =>
          svg`<text class="line ${thread === undefined ? '' : threadClass(thread)}" x=${PADDING}
            y=${PADDING + 12 + row * LINE}>${text}</text>`,
      )}
      ${kind ? svg`<g class="tag">${tag(kind, node, t)}</g>` : nothing}
      ${
        kind
          ? svg`<text class="glyph" x=${width / 2} y=${height / 2 + 13}
        text-anchor="middle">${GLYPHS[kind]}</text>`
          : nothing
      }
    </g>
    ${choiceButtons(node, t, actions)}
  </g>`;
}

function drawLink(link: PlacedLink, marks: Marks, t: Messages, actions?: GraphActions) {
  const { steps, key, label, text, shape } = link;
  const folded = steps.length > 1;
  const loop = marks.loop.has(key);
  const classes = {
    link: true,
    folded,
    loop,
    'on-trace': marks.edges.has(key),
    [shape]: true,
    [threadClass(steps[0].thread)]: !folded,
  };
  const thread = threadName(steps[0].thread);
  const name = folded ? t.unfold(steps.length) : text === thread ? text : `${thread}: ${text}`;
  return svg`<g class=${classMap(classes)}
    @click=${() => (folded ? actions?.unfold(steps) : actions?.follow(steps[0]))}
    @pointerenter=${() => actions?.point(steps[0])} @pointerleave=${() => actions?.point()}>
    <path class="halo" d=${link.path}></path><path class="curve" d=${link.path}></path><path class="arrow"
      d=${link.arrow}></path>
    <g class="label" role="button" tabindex="-1" aria-label=${name}>${pill(text, label.x, label.y, label.width)}</g>
  </g>`;
}

export function drawPicture(picture: Picture, marks: Marks, current: StateId, t: Messages, actions?: GraphActions) {
  const [top] = picture.nodes.values();
  const links = () =>
    repeat(
      picture.links,
      ({ key }) => key,
      (link) => drawLink(link, marks, t, actions),
    );
  const node = (placed: PlacedNode) => {
    const [isCurrent, onTrace] = [placed.view.id === current, marks.states.has(placed.view.id)];
    return guard([placed, isCurrent, onTrace, t], () => drawNode(placed, isCurrent, onTrace, t, actions));
  };
  return svg`
    ${
      picture.above > 0
        ? svg`<text class="above" x=${top.x + top.width / 2} y=${top.y - 16}
      text-anchor="middle">⋯ ${t.earlierSteps(picture.above)}</text>`
        : nothing
    }
    <g>${guard([picture, marks, t], links)}</g>
    <g>${repeat(picture.nodes.values(), ({ view }) => view.id, node)}</g>`;
}

export const drawingStyles = css`
  text { font: 12px var(--mono); fill: var(--text); white-space: pre; }
  .above { fill: var(--muted); }
  .line { fill: var(--thread, var(--text)); }
  .box { fill: var(--surface); stroke: var(--line-strong); }
  .rim { fill: none; stroke: var(--text); }
  .on-trace .box, .final .box { stroke: var(--text); }
  .on-trace .box { stroke-width: 1.5; }
  .doomed .box, .failed .box, .stuck .box { fill: var(--bad-soft); stroke: var(--bad-line); }
  .failed .box, .stuck .box, .doomed.on-trace .box, .doomed.final .box, .doomed .rim { stroke: var(--bad); }
  .failed .box, .stuck .box { stroke-width: 2; }
  .unsupported .box { fill: var(--raised); stroke: var(--muted); stroke-dasharray: 2 3; }
  .unsupported .tag rect { fill: var(--muted); }
  .stuck .box { stroke-dasharray: 6 3; }
  .node.current .box { fill: var(--highlight-soft); stroke: var(--text); stroke-width: 3; }
  .tag rect { fill: var(--text); }
  .tag text { fill: var(--surface); font-size: 11px; }
  :is(.failed, .stuck, .doomed:not(.first)) .tag rect { fill: var(--bad); }
  .glyph { display: none; font-size: 40px; }
  .more rect { fill: var(--raised); stroke: var(--line-strong); }
  .link { --stroke: var(--thread, var(--muted)); }
  .curve, .halo { fill: none; }
  .curve { stroke: var(--stroke); stroke-width: 1.2; stroke-opacity: 0.7; }
  .halo { stroke: transparent; stroke-width: 10; }
  .up .curve { stroke-dasharray: 5 3; }
  .folded .curve { stroke-dasharray: 1 5; stroke-linecap: round; stroke-width: 2; }
  .link.on-trace .curve { stroke-width: 3; stroke-opacity: 1; }
  .loop .halo { stroke: var(--highlight); }
  .arrow { fill: var(--stroke); }
  .label rect { fill: var(--surface); stroke: var(--stroke); }
  .label text { fill: var(--stroke); }
  .loop .label rect { stroke-width: 2.5; }
`;
