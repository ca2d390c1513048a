import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Step } from '../engine/types.ts';
import { actionText, tellingLine } from '../i18n/steps.ts';
import { clip, threadName } from '../i18n/text.ts';
import type { Machine } from '../state/machine.ts';
import { CHOICES_PER_PAGE, type Moment } from '../state/trace.ts';
import { threadClass } from '../styles/palette.ts';
import { pager } from './pager.ts';
import { SessionElement } from './session-element.ts';

/** A button for each choice in the current state. */
@customElement('tessera-choices')
export class Choices extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; outline: none; }
      .choice {
        justify-content: start;
        gap: 8px;
        min-height: 36px;
        padding: 5px 10px;
        border-color: var(--line);
        text-align: start;
      }
      .choice:hover, .choice.next { border-color: var(--thread); }
      .choice code { flex: 1; min-width: 0; white-space: normal; overflow-wrap: anywhere; }
      kbd { color: var(--muted); font: 11px var(--mono); }
      .failure {
        padding: 8px 10px;
        border: 1px solid var(--bad-line);
        border-radius: 7px;
        background: var(--bad-soft);
        font-size: 11.5px;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
      }
      .note { font-size: 13px; }
      :host([compact]) section { display: flex; align-items: center; gap: 6px; height: 100%; overflow: auto hidden; white-space: nowrap; }
      :host([compact]) :is(button, .pager) { flex: none; flex-wrap: nowrap; min-height: 26px; margin: 0; padding: 0 6px; }
      :host([compact]) .note { order: 1; }
      :host([compact]) code { white-space: nowrap; }
      :host([compact]) :is(kbd, .failure) { display: none; }
      @container playground (max-width: 560px) { :host([compact]) h2 { display: none; } }
      @media (pointer: coarse) { kbd { display: none; } }
    `,
  ];

  protected override render() {
    const { machine } = this.session;
    const moment = machine?.trace.moment;
    return html`<section tabindex="-1" aria-label=${this.t.nextStep}>
      <h2>${this.t.nextStep}</h2>
      ${machine && moment ? this.body(machine, moment) : nothing}
    </section>`;
  }

  private body(machine: Machine, { view, line, choices, choiceOffset }: Moment) {
    const { t } = this;
    if (view.failure?.kind === 'unsupported') {
      return html`<p class="note muted">${t.runUnsupported}</p><p class="note">${t.unsupported(view.failure).detail}</p>`;
    }
    if (view.failure)
      return html`<p class="note bad">${t.runFailed}</p><pre class="failure">${view.failure.traceback}</pre>`;
    if (line !== undefined) {
      return html`<p class="note muted">${t.insideStep(machine.locate(line))}</p>
        <button @click=${() => machine.stepper.step(1)}>${t.finishStep}</button>`;
    }
    if (view.status === 'final') return html`<p class="note muted">${t.runFinished}</p>`;
    return html`
      ${view.stuck || view.doomed ? html`<p class="note bad">${view.stuck ? t.stuckHere : t.doomedHere}</p>` : nothing}
      ${choices.map((step, index) => this.choice(machine, step, index))}
      ${pager(t, choiceOffset, CHOICES_PER_PAGE, view.choiceCount, (offset) => machine.trace.refresh(offset))}`;
  }

  private choice(machine: Machine, step: Step, index: number) {
    const { trace } = machine;
    const next = trace.steps[trace.position]?.label === step.label;
    return html`<button class="choice ${threadClass(step.thread)} ${next ? 'next' : ''}" aria-keyshortcuts=${index + 1}
      @click=${() => machine.stepper.choose(step)}>
      <span class="chip">${threadName(step.thread)}</span>
      <code>${clip(this.preview(machine, step), 120)}</code>
      <kbd aria-hidden="true">${index + 1}</kbd>
    </button>`;
  }

  /** A switch of threads says nothing by itself, so it is named after what the thread then does. */
  private preview({ trace, lines }: Machine, step: Step): string {
    const { t } = this;
    const detail = trace.detailOf(step);
    if (step.action.call !== 'sched' || !detail) return actionText(step, t);
    if (step.from === step.to) return t.spins;
    const code = tellingLine(detail, lines)?.code;
    return detail.finishes && detail.changes.every(({ scope }) => scope === 'local') ? t.finishes : (code ?? t.runsOn);
  }
}
