import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { SessionElement } from './session-element.ts';

const HEIGHT = 24;

/** How many states lie at each depth of the whole graph, and where the current one is. */
@customElement('tessera-depths')
export class Depths extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: flex; align-items: center; gap: 8px; min-height: 24px; }
      svg { width: 140px; height: 24px; flex: none; }
      .bars { fill: var(--line-strong); }
      .here { stroke: var(--accent); stroke-width: 3; vector-effect: non-scaling-stroke; }
    `,
  ];

  protected override render() {
    const { t } = this;
    const { machine } = this.session;
    const profile = machine?.search.depths;
    if (!profile || profile.depths === 0) return nothing;
    const { counts, span, depths } = profile;
    const depth = machine.trace.moment?.view.depth;
    const most = Math.max(...counts);
    // On a square-root scale the thin ends of a large graph stay visible.
    const bars = counts.map(
      (count, index) => `M${index + 0.08} ${HEIGHT}v${-Math.max(1, HEIGHT * Math.sqrt(count / most))}h0.84V${HEIGHT}z`,
    );
    const bar = depth === undefined ? undefined : Math.floor(depth / span);
    const level = span === 1 && depth !== undefined ? counts[depth] : undefined;
    return html`
      <svg viewBox="0 0 ${counts.length} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label=${t.statesByDepth}>
        <title>${t.statesByDepth}</title>
        <path class="bars" d=${bars.join('')}></path>
        <path class="here" d=${bar === undefined ? '' : `M${bar + 0.5} 0V${HEIGHT}`}></path>
      </svg>
      <span>${depth === undefined ? t.statesByDepth : t.depthHere(depth, depths - 1, level)}</span>`;
  }
}
