import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { SessionElement } from './session-element.ts';

/** Counts the states in which an expression is true, and leads to the nearest. */
@customElement('tessera-find')
export class Find extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host {
        display: grid;
        gap: 6px;
        padding: 8px 12px;
        border-bottom: 1px solid var(--line);
        background: var(--surface);
      }
      input { flex: 1; }
      [role='status'] { min-height: 26px; font-size: 13px; overflow-wrap: anywhere; }
    `,
  ];

  @state() private expression = '';

  private readonly found = new Task(this, {
    args: () => [this.session.machine, this.expression, this.session.machine?.search.revision] as const,
    task: async ([machine, expression]) =>
      machine?.search.hasGraph && expression !== ''
        ? { machine, ...(await machine.model.ask('find', expression)) }
        : undefined,
  });

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('input')?.focus();
  }

  protected override render() {
    const { session, t } = this;
    const result = this.found.render({
      pending: () => html`<span class="muted">${t.working}</span>`,
      error: (error) => html`<span class="bad">${(error as Error).message}</span>`,
      complete: (found) => {
        const hint = this.session.system?.language === 'c' ? t.findHintForC : t.findHint;
        if (!found) return html`<span class="muted">${this.expression === '' ? hint : t.checkFirst}</span>`;
        const { machine, count, nearest } = found;
        const show = (state: number) => {
          session.set({ view: session.view === 'timeline' ? 'timeline' : 'graph' });
          return machine.showState(state);
        };
        return html`<span>${t.matching(count, machine.search.hasFullGraph)}</span>
          ${
            nearest === undefined
              ? nothing
              : html`<button class="small"
            @click=${() => show(nearest)}>${t.showNearest}</button>`
          }`;
      },
    });
    return html`
      <form class="row" role="search" @submit=${this.submit}>
        <input class="mono" name="expression" aria-label=${t.findState}
          placeholder="heap.total == 1 and len(threads) == 2"
          autocapitalize="off" autocomplete="off" spellcheck="false" />
        <button>${t.find}</button>
      </form>
      <div class="row" role="status">${result}</div>`;
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    this.expression = String(new FormData(event.target as HTMLFormElement).get('expression')).trim();
  }
}
