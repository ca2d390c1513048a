import { Task as Job } from '@lit/task';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { AttemptElement } from './attempt.ts';
import { includesDefinitions } from './definitions.ts';
import { looksFixed } from './judge.ts';
import { markFix } from './trials.ts';

@customElement('tessera-fix')
export class Fix extends AttemptElement {
  private readonly marking = new Job(this, {
    args: () => [looksFixed(this.session) ? this.session.machine : undefined] as const,
    task: async ([machine]) => machine && { machine, ...(await markFix(this.session, this.task)) },
  });

  protected override get isCopied(): boolean {
    const { code } = this.task;
    return this.isSolutionSeen && code !== undefined && includesDefinitions(this.session.source, code);
  }

  protected override render(): TemplateResult {
    return html`<div role="status">${this.status()}</div>`;
  }

  private status(): TemplateResult {
    const { text, session, task } = this;
    const marked = this.marking.value;
    if (!looksFixed(session)) return html`<p class="muted">${text.editOnly(task.edit)}</p>`;
    if (!marked || marked.machine !== session.machine) return html`<p class="muted">${text.marking}</p>`;
    const { mark, isVaried, reason } = marked;
    if (mark === 'pass') return this.solved();
    const description = isVaried ? task.variation?.description : undefined;
    const verdict = mark !== 'fail' ? text.notMarked : isVaried ? text.failsVariation : text.failsOwn;
    return html`<p class="refused"><b>${text.notYet}</b> ${verdict} ${description} ${reason && html`<code>${reason}</code>`}</p>`;
  }
}
