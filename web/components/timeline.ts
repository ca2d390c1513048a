import { Task } from '@lit/task';
import { css, html } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import type { Step } from '../engine/types.ts';
import {
  drawHeader,
  drawRows,
  HEADER,
  type Lanes,
  lanesOf,
  ROW,
  threadFunctions,
  timelineStyles,
} from '../timeline/drawing.ts';
import { SessionElement } from './session-element.ts';

/** Rows are drawn in blocks, and only the blocks near the viewport. */
const BLOCK = 10;

/** The trace with a lane for each thread. */
@customElement('tessera-timeline')
export class Timeline extends SessionElement {
  static override styles = [
    SessionElement.styles,
    timelineStyles,
    css`
      :host { display: block; min-height: 0; }
      .scroller { height: 100%; overflow: auto; outline-offset: -2px; scrollbar-gutter: stable; }
      svg { display: block; }
      .header { position: sticky; top: 0; background: var(--canvas); box-shadow: 0 1px var(--line); }
      .step { cursor: pointer; }
      .step:hover .card { stroke-width: 2.5; }
    `,
  ];

  @state() private block = 0;
  @state() private room = { width: 600, height: 600 };
  @query('.scroller') private scroller!: HTMLElement;

  private laid?: { steps: Step[]; width: number; lanes: Lanes };
  private followed?: { steps: Step[]; position: number };
  private readonly resizing = new ResizeObserver(() => {
    this.room = { width: this.scroller.clientWidth, height: this.scroller.clientHeight };
  });

  private readonly details = new Task(this, {
    args: () => [this.session.machine, this.steps, ...this.range] as const,
    task: ([machine, steps, start, end]) => machine?.trace.detailsOf(steps.slice(start, end)),
  });

  private readonly names = new Task(this, {
    args: () => [this.session.machine, this.lanes] as const,
    task: ([machine, lanes]) => machine && threadFunctions(machine, lanes),
  });

  private get steps(): Step[] {
    return this.session.machine?.trace.steps ?? NO_STEPS;
  }

  private get range(): [number, number] {
    const end = Math.min(this.steps.length, (this.block + 2) * BLOCK + Math.ceil(this.room.height / ROW));
    return [Math.min(end, Math.max(0, (this.block - 1) * BLOCK)), end];
  }

  private get lanes(): Lanes {
    const { steps } = this;
    const { width } = this.room;
    if (this.laid?.steps !== steps || this.laid.width !== width)
      this.laid = { steps, width, lanes: lanesOf(steps, width) };
    return this.laid.lanes;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  protected override render() {
    const { t, steps, lanes } = this;
    const { machine } = this.session;
    const select = (position: number) => {
      machine?.stepper.pause();
      void machine?.trace.goTo(position);
    };
    return html`<div class="scroller" tabindex="0" role="group" aria-label=${t.views.timeline}
      aria-busy=${!this.details.value} @scroll=${this.scrolled}>
      ${
        machine && steps.length > 0
          ? html`
            <svg class="header" width=${lanes.width} height=${HEADER}>${drawHeader(lanes, this.names.value ?? [])}</svg>
            <svg width=${lanes.width}
              height=${steps.length * ROW + 8}>${drawRows(machine, lanes, ...this.range, t, select)}</svg>`
          : html`<p class="empty">${t.noTrace}</p>`
      }
    </div>`;
  }

  protected override updated(): void {
    this.resizing.observe(this.scroller);
    const { steps, scroller } = this;
    const position = this.session.machine?.trace.position ?? 0;
    if (this.followed?.steps === steps && this.followed.position === position) return;
    this.followed = { steps, position };
    const earliest = (position + 1) * ROW + HEADER - scroller.clientHeight;
    scroller.scrollTop = Math.max(earliest, Math.min(scroller.scrollTop, (position - 2) * ROW));
    const lane = steps[position - 1]?.thread ?? 0;
    const { laneWidth, width, born } = this.lanes;
    const right = width - (born.length - 1 - lane) * laneWidth;
    scroller.scrollLeft = Math.max(right - scroller.clientWidth, Math.min(scroller.scrollLeft, lane * laneWidth));
  }

  private scrolled(): void {
    this.block = Math.floor(this.scroller.scrollTop / ROW / BLOCK);
  }
}

const NO_STEPS: Step[] = [];
