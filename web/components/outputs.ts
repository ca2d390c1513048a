import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Outcomes } from '../engine/types.ts';
import type { Machine } from '../state/machine.ts';
import './compare.ts';
import './histogram.ts';
import { pager } from './pager.ts';
import { SessionElement, typed } from './session-element.ts';

const ROWS = 50;
const MOST_CHARACTERS = 2000;

/** The distinct outputs, or the distinct final values of an expression. */
@customElement('tessera-outputs')
export class Outputs extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: block; padding: 12px; overflow-y: auto; }
      .row { margin-bottom: 8px; }
      .row > input { flex: 1 1 150px; }
      table { background: var(--surface); }
      td pre { max-height: 9em; overflow: hidden; white-space: pre-wrap; overflow-wrap: anywhere; }
      .chance { width: 120px; }
      .way { width: 1%; }
    `,
  ];

  @state() private expression = '';
  @state() private filter = '';
  @state() private offset = 0;
  /** The large search for which the user has asked for probabilities. */
  @state() private weighed?: Machine;
  private opened = 0;

  private readonly outcomes = new Task(this, {
    args: () => {
      const { machine } = this.session;
      const probabilities = machine?.search.hasFullGraph && (machine.search.cheap || this.weighed === machine);
      return [machine, this.expression, this.filter, this.offset, probabilities, machine?.search.revision] as const;
    },
    task: async ([machine, expression, filter, offset, probabilities]) => {
      if (!machine?.search.hasGraph) return undefined;
      const query = {
        expression: expression || undefined,
        filter: filter || undefined,
        offset,
        count: ROWS,
        longest: MOST_CHARACTERS,
        probabilities,
      };
      const outcomes = await machine.model.ask('outcomes', query);
      if (offset > 0 && offset >= outcomes.total) this.offset = 0;
      const [sample] = await machine.model.ask(
        'views',
        outcomes.rows.slice(0, 1).map((row) => row.state),
      );
      return { machine, outcomes, heap: sample?.processes[0].heap.map(({ name }) => `heap.${name}`) ?? [] };
    },
  });

  protected override willUpdate(): void {
    if (this.opened !== this.session.opened) Object.assign(this, { expression: '', filter: '', offset: 0 });
    this.opened = this.session.opened;
  }

  protected override render() {
    const { t } = this;
    const { value, error, status } = this.outcomes;
    const failed = status === TaskStatus.ERROR;
    const group = (expression: string) => Object.assign(this, { expression: expression.trim(), offset: 0 });
    const suggest = (label: string, expression: string) =>
      html`<button class="small ${expression ? 'mono' : ''} ${this.expression === expression ? 'primary' : ''}"
        aria-pressed=${this.expression === expression}
        @click=${() => group(expression)}>${label}</button>`;
    const rows = () => (value ? this.table(value.machine, value.outcomes) : this.waiting());
    return html`
      <tessera-histogram .session=${this.session}></tessera-histogram>
      <div class="row">
        <span class="muted">${t.groupBy}</span>
        ${suggest(t.console, '')}${value?.heap.slice(0, 4).map((name) => suggest(name, name))}
        <input class="mono" aria-label=${t.finalValueOf} placeholder=${t.anyExpression} aria-invalid=${failed}
          .value=${this.expression}
          autocapitalize="off" spellcheck="false" @change=${(event: Event) => group(typed(event))}
          @keydown=${(event: KeyboardEvent) => event.key === 'Enter' && !event.isComposing && group(typed(event))} />
      </div>
      <div class="row">
        <input type="search" aria-label=${t.searchRows} placeholder=${t.searchRows} .value=${this.filter}
          @input=${(event: Event) => Object.assign(this, { filter: typed(event), offset: 0 })} />
        ${value && !failed ? this.summary(value.machine, value.outcomes) : nothing}
      </div>
      ${failed ? html`<p class="bad" role="alert">${(error as Error).message}</p>` : rows()}
      <tessera-compare .session=${this.session}></tessera-compare>`;
  }

  private waiting() {
    const { t } = this;
    const search = this.session.machine?.search;
    if (search?.running) return html`<p class="empty">${t.outputsSoFar(search.progress?.outputCount ?? 0)}</p>`;
    return html`<p class="empty">${search?.hasGraph ? t.working : t.checkFirst}</p>`;
  }

  private summary(machine: Machine, { total }: Outcomes) {
    const { t } = this;
    const { search } = machine;
    const complete = search.status === 'complete';
    const weigh = () => {
      this.weighed = machine;
    };
    return html`<span class="muted" role="status">${t.distinct(total, complete)}</span>
      ${
        search.hasFullGraph && !this.session.system?.isSymbolic && !search.cheap && this.weighed !== machine
          ? html`<button class="small"
        @click=${weigh}>${t.computeProbabilities}</button>`
          : nothing
      }`;
  }

  private table(machine: Machine, { rows, total, neverFinishing, failing }: Outcomes) {
    const { session, t } = this;
    const weighed = rows.some(({ probability }) => probability !== undefined) || Boolean(neverFinishing || failing);
    const chance = (probability = 0) =>
      weighed
        ? html`<td class="number chance bar"
          style=${styleMap({ '--share': `${probability * 100}%` })}>${t.percent(probability)}</td>`
        : nothing;
    const show = async (state: number) => {
      await machine.showState(state);
      session.set({ view: 'timeline' });
    };
    const shown = (text: string) => (text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text);
    const otherwise = (label: string, probability?: number) =>
      probability ? html`<tr><td class="bad">${label}</td>${chance(probability)}<td></td></tr>` : nothing;
    if (rows.length === 0 && !weighed) return html`<p class="empty">${this.filter ? t.noMatches : t.noOutputs}</p>`;
    return html`
      <table>
        <thead><tr>
          <th>${this.expression ? t.finalValue : t.output}</th>
          ${weighed ? html`<th class="number">${t.probability}</th>` : nothing}
          <th class="way"><span class="unseen">${t.trace}</span></th>
        </tr></thead>
        <tbody>
          ${rows.map(
            ({ text, state, probability }) => html`<tr>
              <td>${
                text === ''
                  ? html`<span
                class="muted">${t.nothingWritten}</span>`
                  : html`<pre>${shown(text)}</pre>`
              }</td>
              ${chance(probability)}
              <td><button class="small" @click=${() => show(state)}>${t.showMe}</button></td>
            </tr>`,
          )}
        </tbody>
        <tfoot>${otherwise(t.neverFinishing, neverFinishing)}${otherwise(t.failing, failing)}</tfoot>
      </table>
      ${pager(t, this.offset, ROWS, total, (offset) => Object.assign(this, { offset }))}
      ${weighed ? html`<p class="empty">${t.probabilityHint}</p>` : nothing}`;
  }
}
