import { css, html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { SessionElement } from '../components/session-element.ts';
import { taskText } from './messages.ts';
import type { Task } from './task.ts';

/** One kind of task while it is being tried, on the task's own model. It dispatches `solved`, with `isCopied` as the detail. */
export class AttemptElement extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
      .solved { padding: 6px 10px; border: 1px solid var(--good-line); border-radius: 7px; background: var(--good-soft); }
      .refused { padding: 6px 10px; border: 1px solid var(--bad-line); border-radius: 7px; background: var(--bad-soft); overflow-wrap: anywhere; }
      .solved b, .right { color: var(--good); }
      textarea { min-height: 92px; resize: vertical; }
      pre { white-space: pre-wrap; overflow-wrap: anywhere; }
    `,
  ];

  @property({ attribute: false }) task!: Task;
  @property({ attribute: false }) isSolutionSeen = false;
  private wasSolved = false;
  private wasCopied = false;

  /** Whether the answer is the solution that was given. */
  protected get isCopied(): boolean {
    return false;
  }

  protected get text(): ReturnType<typeof taskText> {
    return taskText(this.t);
  }

  protected solved(detail = ''): TemplateResult {
    // A look at the solution afterwards takes nothing away.
    if (!this.wasSolved) this.wasCopied = this.isCopied;
    return html`<p class="solved"><b>${this.wasCopied ? `○ ${this.text.solvedByCopy}` : `✓ ${this.text.solved}`}</b> ${detail}</p>`;
  }

  protected override updated(): void {
    const isSolved = this.renderRoot.querySelector('.solved') !== null;
    if (isSolved && !this.wasSolved) this.tell('solved', this.wasCopied);
    this.wasSolved = isSolved;
  }

  protected tell(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { bubbles: true, composed: true, detail }));
  }
}
