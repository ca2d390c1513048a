import { Task } from '@lit/task';
import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Evaluation } from '../engine/types.ts';
import { SessionElement } from './session-element.ts';
import { symbolButton } from './symbols.ts';

/** Expressions evaluated in the current state. Continue stops where one changes. */
@customElement('tessera-watches')
export class Watches extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
      li { display: flex; align-items: center; gap: 4px; padding-left: 11px; }
      li code { flex: 1; min-width: 0; overflow-wrap: anywhere; }
      mark { padding: 0 3px; border-radius: 4px; background: var(--highlight); color: var(--text); }
      input { width: 100%; border-color: var(--line); }
    `,
  ];

  private readonly values = new Task(this, {
    args: () => [this.session.machine, this.session.machine?.trace.moment, this.session.watches] as const,
    task: async ([machine, moment, watches]) => {
      if (!machine || !moment) return undefined;
      const ids = [moment.view.id, (moment.previous ?? moment.view).id];
      const threads = ids.map(() => moment.view.current);
      const evaluated = await Promise.all(watches.map((watch) => machine.model.ask('watch', watch, ids, threads)));
      return new Map(watches.map((watch, index) => [watch, evaluated[index]]));
    },
  });

  protected override render() {
    const { session, t } = this;
    const remove = (watch: string) => session.set({ watches: session.watches.filter((other) => other !== watch) });
    const view = session.machine?.trace.moment?.view;
    const process = view && view.processes.length > 1 && view.processes[view.threads[view.current].process];
    const whose = process ? html` <span class="muted">${t.inProcess(process.pid)}</span>` : '';
    return html`<section aria-label=${t.watch}>
      <h2>${t.watch}</h2>
      ${
        session.watches.length > 0
          ? html`<ul>${session.watches.map(
              (watch) => html`<li>
                <code>${watch} → ${shown(this.values.value?.get(watch))}${whose}</code>
                ${symbolButton('close', t.remove(watch), () => remove(watch), 'small quiet')}
              </li>`,
            )}</ul>`
          : ''
      }
      <form @submit=${this.add}>
        <input class="mono" name="watch" aria-label=${t.addWatch} placeholder=${t.addWatch} autocapitalize="off"
          autocomplete="off" spellcheck="false" />
      </form>
    </section>`;
  }

  protected override refocus(): void {
    this.renderRoot.querySelector('input')?.focus();
  }

  private add(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const watch = String(new FormData(form).get('watch')).trim();
    if (watch !== '') this.session.set({ watches: [...new Set([...this.session.watches, watch])] });
    form.reset();
  }
}

function shown([now, before]: Evaluation[] = []) {
  if (!now) return '…';
  if ('error' in now) return html`<span class="muted">${now.error}</span>`;
  return 'text' in before && before.text === now.text ? now.text : html`<mark>${now.text}</mark>`;
}
