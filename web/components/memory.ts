import { Task, TaskStatus } from '@lit/task';
import { css, html } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import { drawMemory, historyOf } from '../pictures/memory.ts';
import { rangeAround, viewsIn } from '../state/stretch.ts';
import { SessionElement } from './session-element.ts';
import './step-caption.ts';

/** Boxes keep their places through so many steps. */
export const STEADY_STEPS = 90;

/** The current state as boxes and arrows. A click on a box unfolds it. */
@customElement('tessera-memory')
export class MemoryView extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: flex; flex-direction: column; min-height: 0; }
      .scroller { flex: 1; min-height: 0; overflow: auto; outline-offset: -2px; scrollbar-gutter: stable; }
      :host([compact]) tessera-step-caption { display: none; }
      svg { display: block; }
      .box:has(.more) { cursor: pointer; }
      .arrow { pointer-events: none; }
    `,
  ];

  @state() private room = 600;
  @state() private open: ReadonlySet<string> = new Set();
  @query('.scroller') private scroller!: HTMLElement;

  private readonly resizing = new ResizeObserver(() => {
    this.room = this.scroller.clientWidth;
  });

  private readonly history = new Task(this, {
    args: () => {
      const trace = this.session.machine?.trace;
      return [trace, trace?.steps, this.t, ...(trace ? rangeAround(trace, STEADY_STEPS) : [0, 0])] as const;
    },
    task: async ([trace, , t, start, end]) => trace && { trace, boxes: historyOf(await viewsIn(trace, start, end), t) },
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  protected override render() {
    const isBusy = this.history.status === TaskStatus.PENDING;
    return html`<div class="scroller" tabindex="0" role="group" aria-label=${this.t.views.memory} aria-busy=${isBusy}
      @click=${this.unfold}>${this.picture()}</div>
      <tessera-step-caption .session=${this.session}></tessera-step-caption>`;
  }

  private picture() {
    const [{ machine }, history] = [this.session, this.history.value];
    const moment = machine?.trace.moment;
    if (!moment || history?.trace !== machine.trace) return undefined;
    const detail = moment.step && machine.trace.detailOf(moment.step);
    const { content, width, height } = drawMemory(
      { moment, detail, history: history.boxes, source: machine },
      this.room,
      this.t,
      this.open,
    );
    // A picture that is a little too wide shrinks, and a wider one scrolls.
    const scale = Math.min(1, Math.max(0.8, this.room / width));
    return html`<svg viewBox="0 0 ${width} ${height}" width=${Math.floor(width * scale)} height=${height * scale}>${unsafeSVG(content.markup)}</svg>`;
  }

  protected override updated(): void {
    this.resizing.observe(this.scroller);
  }

  private unfold(event: Event): void {
    const id = (event.target as Element).closest<SVGElement>('[data-box]')?.dataset.box;
    const open = new Set(this.open);
    if (id && !open.delete(id)) open.add(id);
    this.open = open;
  }
}
