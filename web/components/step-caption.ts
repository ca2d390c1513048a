import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { placeTag } from '../engine/lines.ts';
import type { Step } from '../engine/types.ts';
import { threadName } from '../i18n/text.ts';
import { rowOf } from '../pictures/story.ts';
import { threadClass } from '../styles/palette.ts';
import { SessionElement } from './session-element.ts';

/** What the latest step did, or else the step that it is given. Its height is fixed, so that nothing above it moves. */
@customElement('tessera-step-caption')
export class StepCaption extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      p { height: 58px; padding: 4px 12px; overflow-y: auto; border-top: 1px solid var(--line); font: 12px/16px var(--mono); overflow-wrap: anywhere; }
      :host([compact]) p { height: 41px; padding-inline: 10px; }
      code { color: var(--thread); font: inherit; }
      .chip { line-height: 15px; }
      .read { font-style: italic; }
      .read, .local { color: var(--muted); }
      .write, .block { font-weight: 700; }
      .block { color: var(--warn); }
    `,
  ];

  @property({ attribute: false }) step?: Step;
  /** It has two lines, and is there before the first step too. */
  @property({ type: Boolean }) compact = false;

  private readonly told = new Task(this, {
    args: () => {
      const { machine } = this.session;
      const moment = machine?.trace.moment;
      return [machine, this.step ?? (moment?.line === undefined ? moment?.step : undefined), this.t] as const;
    },
    task: async ([machine, step, t]) =>
      machine && step && rowOf(step, 0, (await machine.trace.detailsOf([step]))[0], machine, t),
  });

  protected override render() {
    const row = this.told.value;
    if (!this.session.machine?.trace.steps.length && !this.compact) return nothing;
    const effects = row?.effects.map(
      ({ kind, text }, index) => html`${index > 0 ? ' · ' : ''}<span class=${kind}>${text}</span>`,
    );
    return html`<p class=${threadClass(row?.thread ?? 0)} tabindex="0" role="note" aria-label=${this.t.story.latestStep}>${
      !row
        ? html`<span class="local">${this.compact ? this.t.story.noStep : ''}</span>`
        : html`<span class="chip">${threadName(row.thread)}</span> <code>${row.place && placeTag(row.place)} ${row.code}</code><br />${effects}`
    }</p>`;
  }
}
