import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { ProblemError } from '../engine/client.ts';
import { type Explained, explain, type Listing, loosely, splitOutputs } from '../engine/conformance.ts';
import type { StateId } from '../engine/types.ts';
import type { Machine } from '../state/machine.ts';
import { SessionElement } from './session-element.ts';

const MOST_ROWS = 100;
const MOST_CHARACTERS = 2000;

type Mode = 'observed' | 'specification';

/** Holds the model's outputs against pasted ones, or against those of a pasted specification. */
@customElement('tessera-compare')
export class Compare extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      details { margin-top: 16px; }
      summary { padding: 4px 0; cursor: pointer; }
      details > :not(summary) { margin-top: 8px; }
      textarea { display: block; width: 100%; min-height: 110px; resize: vertical; }
      table { background: var(--surface); }
      pre { white-space: pre-wrap; overflow-wrap: anywhere; }
      mark { background: var(--highlight); color: var(--text); }
    `,
  ];

  @state() private mode: Mode = 'observed';
  /** A function, so that it follows a change of language. */
  @state() private result?: { machine?: Machine; show: () => unknown };
  @query('textarea') private pasted!: HTMLTextAreaElement;

  protected override render() {
    const { session, result } = this;
    const text = this.t.compare;
    const mode = (name: Mode) =>
      html`<button class="small ${this.mode === name ? 'primary' : ''}" aria-pressed=${this.mode === name}
        @click=${() => Object.assign(this, { mode: name, result: undefined })}>${text[name]}</button>`;
    return html`<details>
      <summary>${text.title}</summary>
      <div class="row">${mode('observed')}${mode('specification')}</div>
      <textarea class="mono" aria-label=${text[this.mode]} placeholder=${text[`${this.mode}Hint`]} spellcheck="false"></textarea>
      <button @click=${this.start}>${text.start}</button>
      <div role="status">${result?.machine === session.machine && !session.stale ? result?.show() : nothing}</div>
    </details>`;
  }

  private async start(): Promise<void> {
    const { session } = this;
    this.result = { machine: session.machine, show: () => this.t.working };
    await session.check();
    const { machine } = session;
    if (!machine) return;
    const listing = await machine.model.ask('outputs');
    try {
      this.result = { machine, show: await this[this.mode](machine, listing) };
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      this.result = {
        machine,
        show: () => html`<p class="bad">${Object.values(this.t.problem(error.problem)).join('. ')}</p>`,
      };
    }
  }

  private observed(machine: Machine, { outputs: exact, isWhole }: Listing): () => unknown {
    const outputs = exact.map(({ text, state }) => ({ text: loosely(text), state }));
    const counts = new Map<string, number>();
    const areMultiline = outputs.some(({ text }) => text.includes('\n'));
    for (const text of splitOutputs(this.pasted.value, areMultiline)) counts.set(text, (counts.get(text) ?? 0) + 1);
    const rows = explain(outputs, [...counts.keys()]).sort((a, b) => Number(a.isPossible) - Number(b.isPossible));
    return () => {
      const text = this.t.compare;
      const note = (row: Explained) =>
        row.isPossible
          ? text.possible(counts.get(row.text) ?? 0)
          : `${text.impossible(machine.search.status === 'complete' && isWhole)} ${row.prefix && text.asFarAs}`;
      return html`<p>${text.seen(rows.filter((row) => row.isPossible).length, outputs.length)}</p>
        <table>${rows.slice(0, MOST_ROWS).map((row) => this.row(machine, row, note(row), row.nearest?.state))}</table>`;
    };
  }

  private specification(machine: Machine, { outputs, isWhole }: Listing): Promise<() => unknown> {
    return this.session.aside(this.pasted.value, async (model, search) => {
      const allowed = await model.ask('outputs');
      const rows = explain(
        allowed.outputs,
        outputs.map(({ text }) => text),
      );
      const beyond = [...rows.entries()].filter(([, row]) => !row.isPossible);
      const isDecided =
        beyond.length > 0
          ? search.status === 'complete' && allowed.isWhole
          : machine.search.status === 'complete' && isWhole;
      return () => {
        const text = this.t.compare;
        const verdict = beyond.length > 0 ? text.beyond(beyond.length) : text.within(outputs.length);
        return html`<p>${isDecided ? verdict : text.undecided}</p>
          <table>${beyond.slice(0, MOST_ROWS).map(([at, row]) => this.row(machine, row, '', outputs[at].state))}</table>`;
      };
    });
  }

  private row(
    machine: Machine,
    { text, prefix, isPossible }: Explained,
    note: string,
    state?: StateId,
  ): TemplateResult {
    const marked = isPossible ? '' : prefix.slice(0, MOST_CHARACTERS);
    const show = async (id: StateId) => {
      await machine.showState(id);
      this.session.set({ view: 'timeline' });
    };
    return html`<tr>
      <td><pre><mark>${marked}</mark>${text.slice(marked.length, MOST_CHARACTERS)}</pre></td>
      <td class=${isPossible ? 'muted' : 'bad'}>${note}</td>
      <td>${state === undefined ? nothing : html`<button class="small" @click=${() => show(state)}>${this.t.showMe}</button>`}</td>
    </tr>`;
  }
}
