import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { actionText, shortLabel } from '../i18n/steps.ts';
import { clip } from '../i18n/text.ts';
import type { Machine } from '../state/machine.ts';
import type { Direction } from '../state/stepper.ts';
import { type Bookmark, sharedPrefix, type Trace } from '../state/trace.ts';
import { threadClass } from '../styles/palette.ts';
import './menu.ts';
import { SessionElement, typed } from './session-element.ts';
import { type SymbolName, symbolButton } from './symbols.ts';

/** A longer trace is sampled. */
const MOST_SEGMENTS = 160;

/** The trace as a bar, and the controls that move along it. */
@customElement('tessera-scrubber')
export class Scrubber extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      section { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 12px; padding: 9px 12px; }
      .buttons { display: flex; gap: 4px; }
      .track {
        position: relative;
        flex: 1 1 240px;
        min-width: 0;
        height: 32px;
        padding: 4px 0;
        cursor: pointer;
        touch-action: pan-y;
        user-select: none;
      }
      .track:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 3px; border-radius: 5px; }
      input { position: absolute; inset: 0; width: 100%; margin: 0; opacity: 0; pointer-events: none; }
      .segments { display: flex; height: 100%; }
      .segment {
        position: relative;
        flex: 1 1 0;
        min-width: 0;
        container-type: inline-size;
        border-radius: 5px;
        background: var(--thread);
        color: var(--surface);
        font: 11.5px/24px var(--mono);
        text-align: center;
      }
      .segment span { display: block; padding: 0 2px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .roomy { gap: 3px; }
      .dense .segment { border-radius: 0; }
      .segment.ahead { background: color-mix(in srgb, var(--thread) 24%, var(--surface)); color: var(--text); }
      .segment.current { z-index: 1; outline: 2px solid var(--text); outline-offset: 1px; }
      .segment.partway { outline-style: dashed; }
      .segment.loop::after {
        content: '';
        position: absolute;
        inset: auto -2px -8px;
        height: 4px;
        background: light-dark(#d9a406, #e2c55a);
      }
      @container (max-width: 21px) { .segment span { display: none; } }
      .hint {
        padding: 0 10px;
        overflow: hidden;
        border-radius: 5px;
        background: var(--raised);
        color: var(--muted);
        font-size: 12.5px;
        line-height: 24px;
        text-overflow: ellipsis;
        white-space: nowrap;
        cursor: default;
      }
      output { font-variant-numeric: tabular-nums; white-space: nowrap; }
      .lasso {
        padding: 1px 8px;
        border-radius: 10px;
        background: var(--highlight);
        font-size: 12.5px;
        white-space: nowrap;
      }
      @container playground (max-width: 560px) {
        section { justify-content: space-between; gap: 4px 8px; padding: 6px 10px; font-size: 13px; }
        .track { order: -2; flex: 1 1 55%; }
        output { order: -1; }
        .buttons { gap: 3px; }
      }
      :host([compact]) section { flex-wrap: nowrap; gap: 8px; height: 40px; padding: 0 10px; font-size: 13px; }
      :host([compact]) button { min-height: 30px; }
      :host([compact]) :is(.track, output) { order: 0; }
      :host([compact]) .track { flex: 1 1 0; }
      @container playground (max-width: 860px) {
        :host([compact]) .further button:nth-child(n + 3), :host([compact]) tessera-menu { display: none; }
      }
      @container playground (max-width: 560px) {
        :host([compact]) :is(.further, .lasso), :host([compact]) .buttons button:last-child { display: none; }
      }
    `,
  ];

  protected override render() {
    const { session, t } = this;
    const { machine } = session;
    const trace = machine?.trace;
    const length = trace?.steps.length ?? 0;
    const position = trace?.position ?? 0;
    const behind = position > 0 || trace?.within !== undefined;
    const ahead = position < length || (trace?.moment?.view.choiceCount ?? 0) > 0;
    const playSymbol = machine?.stepper.playing ? 'pause' : 'play';
    const button = (name: SymbolName, label: string, enabled: boolean, move: (machine: Machine) => unknown) =>
      symbolButton(name, label, () => this.move(move), '', enabled);
    const triggers = session.breakpoints.size + session.watches.length > 0;
    const continuing = (name: 'continueBack' | 'continueForward', enabled: boolean, direction: Direction) =>
      button(name, triggers ? t[name] : t.continueHint, triggers && enabled, ({ stepper }) =>
        stepper.continue(direction, session),
      );
    return html`<section aria-label=${t.trace}>
      <div class="buttons">
        ${button('first', t.toStart, behind, ({ stepper }) => stepper.toEnd(-1))}
        ${button('back', t.stepBack, behind, ({ stepper }) => stepper.step(-1))}
        ${symbolButton(playSymbol, t[playSymbol], () => machine?.stepper.toggle(), 'primary', machine !== undefined)}
        ${button('forward', t.stepForward, ahead, ({ stepper }) => stepper.step(1))}
        ${button('last', t.toEnd, position < length, ({ stepper }) => stepper.toEnd(1))}
      </div>
      <div class="track" @pointerdown=${this.drag} @pointermove=${this.drag}>
        ${trace && length > 0 ? this.segments(trace) : html`<p class="hint">${t.emptyTrace}</p>`}
        <input type="range" min="0" max=${length} .value=${live(String(position))} aria-label=${t.trace}
          aria-valuetext=${t.position(position, length)}
          @input=${(event: Event) => this.move(({ trace }) => trace.goTo(Number(typed(event))))} />
      </div>
      <output aria-live="off">${t.position(trace?.moment?.position ?? 0, trace?.moment?.length ?? 0)}</output>
      ${
        trace?.loopStart === undefined
          ? nothing
          : html`<span
        class="lasso">↻ ${t.loop(trace.loopStart + 1, length)}</span>`
      }
      ${trace?.isStartDropped ? html`<span class="lasso" title=${t.startDroppedHint}>${t.startDropped}</span>` : nothing}
      ${trace && trace.branches.length > 0 ? this.branches(trace) : nothing}
      <div class="buttons further">
        ${button('lineBack', t.lineBack, behind, ({ stepper }) => stepper.stepLine(-1))}
        ${button('lineForward', t.lineForward, ahead, ({ stepper }) => stepper.stepLine(1))}
        ${continuing('continueBack', behind, -1)}
        ${continuing('continueForward', ahead, 1)}
      </div>
    </section>`;
  }

  private segments({ steps, position, within, loopStart = Infinity }: Trace) {
    const count = Math.min(steps.length, MOST_SEGMENTS);
    const current = Math.floor(((within ? position : position - 1) * count) / steps.length);
    const segment = (index: number) => {
      const at = Math.ceil((index * steps.length) / count);
      const step = steps[at];
      const classes = [
        threadClass(step.thread),
        index > current && 'ahead',
        index === current && (within ? 'current partway' : 'current'),
        at >= loopStart && 'loop',
      ];
      return html`<div class="segment ${classes.filter(Boolean).join(' ')}" title=${clip(actionText(step, this.t), 80)}>
        <span>${count > 60 ? '' : clip(shortLabel(step), 24)}</span>
      </div>`;
    };
    return html`<div class="segments ${count > 40 ? 'dense' : 'roomy'}" aria-hidden="true">
      ${Array.from({ length: count }, (_, index) => segment(index))}
    </div>`;
  }

  private branches(trace: Trace) {
    const { t } = this;
    const { labels } = trace.bookmark;
    const item = (branch: Bookmark) => {
      const parting = sharedPrefix(branch.labels, labels);
      const taken = clip(branch.labels.slice(parting, parting + 6).join(', '), 36);
      return html`<button class="item"
        @click=${() => this.move(() => trace.open({ ...branch, position: branch.labels.length, stop: undefined }))}>
        <span>${t.branch(parting + 1, branch.labels.length)} <code class="muted">${taken}</code></span>
      </button>`;
    };
    return html`<tessera-menu small
      label=${t.branches(trace.branches.length)}>${trace.branches.map(item)}</tessera-menu>`;
  }

  private move(move: (machine: Machine) => unknown): void {
    const { machine } = this.session;
    machine?.stepper.pause();
    if (machine) move(machine);
  }

  private drag(event: PointerEvent): void {
    const track = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown') track.setPointerCapture(event.pointerId);
    if (!track.hasPointerCapture(event.pointerId)) return;
    const { left, width } = track.getBoundingClientRect();
    this.move(({ trace }) => {
      const position = Math.ceil(((event.clientX - left) / width) * trace.steps.length);
      if (position !== trace.position) trace.goTo(position);
    });
  }
}
