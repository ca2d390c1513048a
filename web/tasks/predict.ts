import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { RemoteModel } from '../engine/client.ts';
import type { StateId } from '../engine/types.ts';
import type { Machine } from '../state/machine.ts';
import { AttemptElement } from './attempt.ts';
import { markPrediction, type Prediction } from './prediction.ts';

const MOST_ROWS = 50;

/** It dispatches `predicting` with the text, as that is typed. */
@customElement('tessera-predict')
export class Predict extends AttemptElement {
  /** What an earlier attempt had typed. */
  @property({ attribute: false }) draft = '';
  @state() private isBlank = false;
  @state() private marked?: { machine?: Machine; prediction?: Prediction };
  @query('textarea') private typed!: HTMLTextAreaElement;

  protected override get isCopied(): boolean {
    return this.isSolutionSeen;
  }

  protected override firstUpdated(): void {
    this.typed.value = this.draft;
  }

  protected override render(): TemplateResult {
    const { text, marked } = this;
    const result = marked?.machine && marked.machine === this.session.machine;
    return html`
      <textarea class="mono" aria-label=${text.prediction} placeholder=${text.prediction} title=${text.predictionHelp}
        autocapitalize="off" spellcheck="false" @input=${() => this.tell('predicting', this.typed.value)}></textarea>
      <div><button class="primary" @click=${this.mark}>${text.mark}</button></div>
      <div role="status">${this.isBlank ? html`<p>${text.predictFirst}</p>` : result ? this.result(marked.prediction) : nothing}</div>`;
  }

  private async mark(): Promise<void> {
    this.isBlank = !/[^\s,;、，；。]/.test(this.typed.value) && (await this.printsAnything());
    if (this.isBlank) return;
    await this.session.check();
    const { machine } = this.session;
    const listing = machine?.search.status === 'complete' ? await machine.model.ask('outputs') : undefined;
    this.marked = {
      machine,
      prediction: listing?.isWhole ? markPrediction(listing.outputs, this.typed.value) : undefined,
    };
  }

  /** Apart from the session's own check, which would show the outputs. */
  private printsAnything(): Promise<boolean> {
    const { session } = this;
    const hasText = async (model: RemoteModel): Promise<boolean> =>
      (await model.ask('outputs')).outputs.some(({ text }) => text.trim() !== '');
    return session.aside(session.source, hasText, session.options).catch(() => true);
  }

  private result(prediction?: Prediction): TemplateResult {
    const { text, session } = this;
    if (!prediction) return html`<p class="muted">${text.undecided}</p>`;
    const { right, missed, impossible } = prediction;
    const show = async (id: StateId): Promise<void> => {
      await session.machine?.showState(id);
      session.set({ view: 'timeline' });
    };
    const rows = (mark: keyof Prediction, outputs: { text: string; state?: StateId }[]): TemplateResult[] =>
      outputs.slice(0, MOST_ROWS).map(
        ({ text: output, state }) => html`<tr>
          <td><pre>${output}</pre></td>
          <td class=${mark === 'right' ? 'right' : 'bad'}>${text.marks[mark]}</td>
          <td>${state === undefined ? nothing : html`<button class="small" @click=${() => show(state)}>${this.t.showMe}</button>`}</td>
        </tr>`,
      );
    const named = impossible.map((output) => ({ text: output }));
    return html`${missed.length + impossible.length === 0 ? this.solved() : html`<p>${text.notYet}</p>`}
      <table>${rows('missed', missed)}${rows('impossible', named)}${rows('right', right)}</table>`;
  }
}
