import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { joinWords, splitWords } from '../engine/invocation.ts';
import { SessionElement, typed } from './session-element.ts';

const MOST_ROWS = 4;

/** Fields for the program's arguments and its standard input, each where the program reads it or it has a value. */
@customElement('tessera-invocation-fields')
export class InvocationFields extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: contents; }
      .fields { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 6px 8px; align-items: baseline; }
      label { font-size: 13px; }
      input, textarea { min-height: 28px; }
      textarea { padding-block: 4px; resize: vertical; }
    `,
  ];

  /** Many texts give the same words, and the field must keep the one that is being typed. */
  private typedWords = '';

  protected override render() {
    const { session, t } = this;
    const { stdin, args = [] } = session.options;
    const system = session.problem?.options ?? session.system;
    const [hasArgs, hasInput] = [system?.readsArguments || args.length > 0, system?.readsInput || stdin !== undefined];
    if (!hasArgs && !hasInput) return nothing;
    const words = joinWords(splitWords(this.typedWords)) === joinWords(args) ? this.typedWords : joinWords(args);
    const argsField = html`<label for="args">${t.args}</label>
      <input id="args" class="mono" .value=${live(words)} placeholder=${t.argsHint} autocapitalize="off"
        autocomplete="off" spellcheck="false" @input=${this.setArgs} />`;
    const inputField = html`<label for="stdin">${t.stdin}</label>
      <textarea id="stdin" class="mono" .value=${live(stdin ?? '')} placeholder=${t.stdinHint}
        rows=${(stdin ?? '').split('\n', MOST_ROWS).length} autocapitalize="off" spellcheck="false"
        @input=${(event: Event) => session.configure({ stdin: typed(event) || undefined })}></textarea>`;
    return html`<div class="fields">${hasArgs ? argsField : nothing}${hasInput ? inputField : nothing}</div>`;
  }

  private setArgs(event: Event): void {
    this.typedWords = typed(event);
    const args = splitWords(this.typedWords);
    this.session.configure({ args: args.length > 0 ? args : undefined });
  }
}
