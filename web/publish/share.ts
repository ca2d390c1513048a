import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import '../components/menu.ts';
import { SessionElement } from '../components/session-element.ts';
import type { Snapshot } from '../state/snapshot.ts';
import { encodeLink, LinkError } from './link.ts';
import { publishing } from './messages.ts';
import { iframeSnippet, widgetSnippet } from './snippets.ts';

/** The header's Share and Embed buttons, and the offer of a new version. */
@customElement('tessera-share')
export class Share extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host { display: contents; }
      .field { display: grid; grid-template-columns: 1fr auto; gap: 6px; align-items: center; width: 340px; max-width: 100%; padding: 6px; }
      @media (max-width: 440px) { .embed { display: none; } }
      label { font-weight: 600; }
      textarea, p { grid-column: 1 / -1; }
      textarea { padding: 6px; border: 1px solid var(--line-strong); border-radius: 7px; background: var(--canvas); color: inherit; font: 12px/1.4 var(--mono); word-break: break-all; resize: none; }
    `,
  ];

  /** Whether the page is on a server, from which notes can load the widget. */
  @property({ type: Boolean }) hosted = false;
  @property({ attribute: false }) installUpdate?: () => void;
  @state() private shared?: { snapshot: Snapshot; link: string } | LinkError;
  /** The id of the field that was copied last. */
  @state() private copied = '';

  protected override render(): TemplateResult {
    const text = publishing(this.t);
    const { shared, installUpdate } = this;
    const ready = shared instanceof LinkError ? undefined : shared;
    const problem =
      shared instanceof LinkError
        ? html`<p class="field bad" role="alert">${text.linkProblem[shared.reason]}</p>`
        : nothing;
    const help = this.session.machine?.trace.isStartDropped ? this.t.startDroppedHint : undefined;
    // A link would be a path on the sender's disk.
    const isOnDisk = location.protocol === 'file:';
    const offer = html`<p class="field muted">${text.sendFile}</p><slot name="file"></slot>`;
    const folder = (): string => new URL('.', location.href).href;
    return html`
      ${installUpdate ? html`<button class="primary" title=${text.updateHelp} @click=${() => installUpdate()}>${text.update}</button>` : nothing}
      <tessera-menu label=${text.share} @opening=${this.prepare}>
        ${isOnDisk ? offer : ready ? this.field('link', text.link, `${location.href.split('#')[0]}#${ready.link}`, help ?? text.linkHelp) : problem}
      </tessera-menu>
      <tessera-menu class="embed" label=${text.embed} ?hidden=${!this.hosted} @opening=${this.prepare}>
        ${
          ready && this.hosted
            ? [
                this.field('widget', text.widgetSnippet, widgetSnippet(folder(), ready.snapshot)),
                this.field('iframe', text.iframeSnippet, iframeSnippet(folder(), ready.link, ready.snapshot), help),
              ]
            : problem
        }
      </tessera-menu>`;
  }

  private field(id: string, label: string, value: string, help?: string): TemplateResult {
    const text = publishing(this.t);
    return html`<div class="field">
      <label for=${id}>${label}</label>
      <button class="small" aria-describedby=${id} @click=${() => this.copy(id)}>${this.copied === id ? text.copied : text.copy}</button>
      <textarea id=${id} rows="4" readonly .value=${value} @focus=${() => this.select(id)}></textarea>
      ${help ? html`<p class="muted">${help}</p>` : nothing}
    </div>`;
  }

  private async prepare(): Promise<void> {
    const snapshot = this.session.snapshot();
    this.shared = undefined;
    this.copied = '';
    this.shared = await encodeLink(snapshot).then(
      (link) => ({ snapshot, link }),
      (error: LinkError) => error,
    );
  }

  private select(id: string): string {
    const field = this.renderRoot.querySelector(`#${id}`) as HTMLTextAreaElement;
    field.select();
    return field.value;
  }

  /** Where the browser gives no clipboard, as over plain HTTP, the text is left selected. */
  private async copy(id: string): Promise<void> {
    const value = this.select(id);
    try {
      await navigator.clipboard.writeText(value);
      this.copied = id;
    } catch {
      this.renderRoot.querySelector<HTMLElement>(`#${id}`)?.focus();
    }
  }
}
