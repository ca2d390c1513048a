import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { SessionElement, typed } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import { type Draft, listDrafts, titleOf } from './drafts.ts';
import type { Library } from './library.ts';

/** With more, there is a field to search them. */
const FEW = 5;

/** The drafts in the model menu. One that has been deleted keeps its row, from which it can be restored. */
@customElement('tessera-draft-list')
export class DraftList extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      h2 { margin: 8px 10px 2px; }
      .drafts { max-height: 232px; overflow-y: auto; }
      .draft { display: flex; align-items: center; min-height: 34px; }
      .draft span { overflow-wrap: anywhere; }
      .draft > del { flex: 1; padding: 0 10px; color: var(--muted); overflow-wrap: anywhere; }
      /* Clear of where the button to delete was, which a double click would hit. */
      del + button { margin-right: 32px; }
      input { width: calc(100% - 12px); min-height: 28px; margin: 2px 6px; }
      time { margin-left: auto; padding-left: 12px; color: var(--muted); font-size: 12px; font-weight: 400; white-space: nowrap; }
    `,
  ];

  @property({ attribute: false }) library!: Library;
  @state() private stored: Draft[] = [];
  @state() private sought = '';
  /** The id of the draft whose name is being typed. */
  @state() private renaming?: string;

  /** Reads them again, which other tabs make necessary whenever the menu opens. */
  list(): void {
    this.stored = listDrafts();
  }

  protected override render() {
    const { library, t, stored } = this;
    const gone = library.deleted.filter(({ id }) => stored.every((draft) => draft.id !== id));
    const all = [...stored, ...gone].sort((one, other) => other.saved - one.saved);
    if (all.length === 0) return nothing;
    const sought = all.length > FEW ? this.sought.trim().toLowerCase() : '';
    const found = all.filter(({ name, source }) => `${name} ${source}`.toLowerCase().includes(sought));
    const search = html`<input type="search" aria-label=${t.findDraft} placeholder=${t.findDraft} .value=${this.sought}
      @input=${(event: Event) => Object.assign(this, { sought: typed(event) })} />`;
    const row = (draft: Draft) =>
      html`<div class="draft">${gone.includes(draft) ? this.deleted(draft) : this.draft(draft)}</div>`;
    return html`<h2>${t.drafts}</h2>${all.length > FEW ? search : nothing}<div class="drafts">${repeat(found, ({ id }) => id, row)}</div>`;
  }

  private change(work: () => void): void {
    work();
    this.renaming = undefined;
    this.list();
  }

  private deleted(draft: Draft) {
    const restore = () => this.change(() => this.library.restore(draft));
    return html`<del>${titleOf(draft) || this.t.untitled}</del><button class="small" @click=${restore}>${this.t.restoreDraft}</button>`;
  }

  private draft(draft: Draft) {
    const { library, t } = this;
    const name = titleOf(draft) || t.untitled;
    if (draft.id === this.renaming) {
      const rename = (event: Event) => this.renaming && this.change(() => library.rename(draft, typed(event).trim()));
      const onKey = (event: KeyboardEvent) => {
        if (event.key !== 'Enter' || event.isComposing) return;
        event.preventDefault();
        rename(event);
      };
      return html`<input class="name" aria-label=${t.draftName} value=${draft.name} placeholder=${name} maxlength="80" @blur=${rename}
        @keydown=${onKey} />`;
    }
    const saved = new Date(draft.saved).toLocaleString(t.locale, { dateStyle: 'short', timeStyle: 'short' });
    return html`<button class="item" aria-current=${draft.id === library.draft?.id} @click=${() => library.openDraft(draft)}>
        <span>${name}</span><time>${saved}</time>
      </button>
      ${symbolButton('pencil', t.renameDraft(name), () => this.beginRenaming(draft), 'small quiet')}
      ${symbolButton('close', t.deleteDraft(name), () => this.change(() => library.delete(draft)), 'small quiet')}`;
  }

  private async beginRenaming({ id }: Draft): Promise<void> {
    this.renaming = id;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLInputElement>('.name')?.select();
  }

  protected override refocus(): void {
    (this.renderRoot.querySelector<HTMLElement>('.name') ?? this.renderRoot.querySelector('button'))?.focus();
  }
}
