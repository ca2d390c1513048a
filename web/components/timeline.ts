import { Task } from '@lit/task';
import { css, html } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import { setUpLength } from '../pictures/story.ts';
import { drawTimeline, timelineOf } from '../pictures/timeline.ts';
import { rangeAround, stretchOf } from '../state/stretch.ts';
import { SessionElement } from './session-element.ts';

const SHOWN_STEPS = 90;

/** The trace with a lane for each thread. */
@customElement('tessera-timeline')
export class TimelineView extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: block; min-height: 0; }
      .scroller { height: 100%; overflow: auto; outline-offset: -2px; scrollbar-gutter: stable; }
      svg { display: block; }
      .header { position: sticky; top: 0; background: var(--canvas); box-shadow: 0 1px var(--line); }
      [data-position] { cursor: pointer; }
      .current .band { fill: var(--highlight-soft); }
      .step:hover .card, .current .card { stroke-width: 2.5; }
    `,
  ];

  @state() private room = 600;
  /** The trace's first step, if the reader has opened the row of its set-up. */
  @state() private unfolded?: unknown;
  @query('.scroller') private scroller!: HTMLElement;

  private followed?: unknown[];
  private readonly resizing = new ResizeObserver(() => {
    this.room = this.scroller.clientWidth;
  });

  private readonly stretch = new Task(this, {
    args: () => {
      const trace = this.session.machine?.trace;
      return [trace, trace?.steps, ...(trace ? rangeAround(trace, SHOWN_STEPS) : [0, 0])] as const;
    },
    task: ([trace, , start, end]) => trace && stretchOf(trace, start, end),
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  protected override render() {
    const { t } = this;
    const isBusy = this.stretch.value?.steps !== this.session.machine?.trace.steps;
    return html`<div class="scroller" tabindex="0" role="group" aria-label=${t.views.timeline} aria-busy=${isBusy}
      @click=${this.select}>${this.figures()}</div>`;
  }

  private get currentStep(): number {
    const { position = 0, within } = this.session.machine?.trace ?? {};
    return within ? position : position - 1;
  }

  /** Apart from the drawing, so that a step need not lay out every row again. */
  private markCurrent(): void {
    const { currentStep } = this;
    for (const row of this.scroller.querySelectorAll<SVGElement>('.step')) {
      const isCurrent = Number(row.dataset.first) <= currentStep && currentStep < Number(row.dataset.position);
      row.classList.toggle('current', isCurrent);
      row.setAttribute('aria-current', isCurrent ? 'step' : 'false');
    }
  }

  private figures() {
    const [{ t }, { machine }, stretch] = [this, this.session, this.stretch.value];
    if (!machine?.trace.steps.length) return html`<p class="empty">${t.noTrace}</p>`;
    if (!stretch?.steps.length) return undefined;
    const isInSetUp = this.currentStep >= 0 && machine.trace.position < setUpLength(stretch.steps, stretch.loopStart);
    const timeline = timelineOf(stretch, machine, t, !isInSetUp && this.unfolded !== stretch.steps[0]);
    const { header, body } = drawTimeline(timeline, this.room, t);
    return html`<svg class="header" width=${header.width} height=${header.height}>${unsafeSVG(header.content.markup)}</svg>
      <svg width=${body.width} height=${body.height}>${unsafeSVG(body.content.markup)}</svg>`;
  }

  protected override updated(): void {
    const { scroller } = this;
    this.resizing.observe(scroller);
    this.markCurrent();
    const place = [this.stretch.value, this.session.machine?.trace.position, this.room];
    if (this.followed?.every((it, index) => it === place[index])) return;
    this.followed = place;
    const current = scroller.querySelector('.current');
    if (this.session.machine?.trace.position === 0) scroller.scrollTo(0, 0);
    if (!current) return;
    // The next row is in view too, and after the last step all the threads that are blocked, and the calls.
    const next = current.nextElementSibling?.matches('.ending')
      ? (scroller.querySelector('.history') ?? current.parentElement?.lastElementChild)
      : current.nextElementSibling;
    const [frame, row, card, end] = [scroller, current, current.querySelector('.card'), next].map((it) =>
      (it ?? current).getBoundingClientRect(),
    );
    const top = Math.min(row.top - frame.top - 80, Math.max(0, end.bottom - frame.bottom + 8));
    scroller.scrollBy(
      Math.min(card.left - frame.left - 48, Math.max(0, card.right - frame.left - scroller.clientWidth)),
      top,
    );
  }

  private select(event: Event): void {
    const [{ machine }, row] = [this.session, (event.target as Element).closest<SVGElement>('[data-position]')];
    if (row?.matches('.folded')) this.unfolded = machine?.trace.steps[0];
    machine?.stepper.pause();
    if (row) void machine?.trace.goTo(Number(row.dataset.position));
  }
}
