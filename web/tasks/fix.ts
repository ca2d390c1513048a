import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { AttemptElement } from './attempt.ts';
import { isFixed } from './judge.ts';

@customElement('tessera-fix')
export class Fix extends AttemptElement {
  protected override render(): TemplateResult {
    const pending = html`<p class="muted">${this.text.editOnly(this.task.edit)}</p>`;
    return html`<div role="status">${isFixed(this.session) ? this.solved() : pending}</div>`;
  }
}
