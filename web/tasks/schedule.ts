import { Task as Job } from '@lit/task';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Label } from '../engine/types.ts';
import { sharedPrefix } from '../state/trace.ts';
import { AttemptElement } from './attempt.ts';
import { markTrace } from './judge.ts';

@customElement('tessera-schedule')
export class Schedule extends AttemptElement {
  /** The opening that the task gives, and then the steps that were chosen one at a time or left no choice. */
  private byHand?: Label[];

  private readonly attempt = new Job(this, {
    args: () => [this.session.machine, JSON.stringify(this.taken)] as const,
    task: async ([machine, taken]) => machine && { taken, ...(await markTrace(machine, this.task, this.taken)) },
  });

  private get taken(): Label[] {
    const trace = this.session.machine?.trace;
    return trace?.bookmark.labels.slice(0, trace.position) ?? [];
  }

  protected override willUpdate(): void {
    const [{ taken }, { start }, trace] = [this, this.task, this.session.machine?.trace];
    this.byHand ??= (start.trace ?? []).slice(0, start.position);
    const { moment, picked, steps = [] } = trace ?? {};
    const isForced = moment?.position === taken.length && moment.previous?.choiceCount === 1;
    const isOwn = isForced || (picked !== undefined && picked === steps[taken.length - 1]);
    if (isOwn && sharedPrefix(taken, this.byHand) === taken.length - 1) this.byHand = taken;
  }

  protected override render(): TemplateResult {
    return html`<div role="status">${this.status()}</div>`;
  }

  private status(): TemplateResult {
    const { text, taken } = this;
    if (sharedPrefix(taken, this.byHand ?? []) < taken.length) return html`<p class="muted">${text.notByHand}</p>`;
    const attempt = this.attempt.value?.taken === JSON.stringify(taken) ? this.attempt.value : undefined;
    if (attempt?.steps !== undefined) return this.solved(text.took(attempt.steps, attempt.shortest));
    const view = this.session.machine?.trace.moment?.view;
    if (view?.status === 'unsupported') return html`<p class="muted">${text.endedUnsupported}</p>`;
    const hasEnded = attempt && view?.choiceCount === 0;
    return html`<p class=${hasEnded ? 'bad' : 'muted'}>${hasEnded ? text.endedWell : text.choose}</p>`;
  }
}
