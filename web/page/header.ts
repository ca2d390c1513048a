import { css, html } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { addFile } from '../state/files.ts';
import '../components/menu.ts';
import { SessionElement } from '../components/session-element.ts';
import { symbolButton } from '../components/symbols.ts';
import { courseText } from '../course/messages.ts';
import { extensionFor } from '../engine/language.ts';
import '../export/export-menu.ts';
import { MESSAGES } from '../i18n/index.ts';
import './draft-list.ts';
import type { DraftList } from './draft-list.ts';
import { titleOf } from './drafts.ts';
import { TOPICS } from './examples.ts';
import type { Library } from './library.ts';
import { prefer } from './preferences.ts';

/** The page's top bar. The `actions` slot is for more buttons, and `export` for more items in that menu. */
@customElement('tessera-header')
export class Header extends SessionElement {
  static override styles = [
    SessionElement.styles,
    css`
      :host {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 6px 12px;
        padding: 9px 12px;
        border-bottom: 1px solid var(--line);
      }
      h1 { display: flex; align-items: center; gap: 6px; margin: 0; font-size: 19px; }
      h1 svg { width: 18px; height: 18px; fill: currentColor; }
      .models { flex: 1 1 0; min-width: 150px; }
      h2 { margin: 8px 10px 2px; }
      .files { display: grid; grid-template-columns: 1fr 1fr; padding-bottom: 6px; border-bottom: 1px solid var(--line); }
    `,
  ];

  @property({ attribute: false }) library!: Library;
  @query('tessera-draft-list') private drafts!: DraftList;
  @query('input') private picker!: HTMLInputElement;

  protected override render() {
    const { session, library, t } = this;
    const other = session.language === 'en' ? 'zh' : 'en';
    const dark = () =>
      session.theme === 'auto' ? matchMedia('(prefers-color-scheme: dark)').matches : session.theme === 'dark';
    return html`
      <h1><svg viewBox="0 0 2 2" aria-hidden="true"><path d="M1 0h1v1H0v1h1z"></path></svg>Tessera</h1>
      <tessera-menu class="models" label=${this.modelTitle()} @opening=${() => this.drafts.list()}>
        <div class="files">
          <button class="item" @click=${() => library.openBlank()}>${t.newModel}</button>
          <button class="item" @click=${() => this.picker.click()}>${t.openFile}</button>
          <button class="item" @click=${() => library.saveFile()}>${t.saveFile(extensionFor(this.session.source))}</button>
          <button class="item" @click=${() => addFile(session)}>${t.addFile}</button>
        </div>
        <tessera-draft-list .session=${session} .library=${library}></tessera-draft-list>
        ${TOPICS.map(
          ({ title, examples }) => html`<h2>${title[session.language]}</h2>
            ${examples.map(
              (example) => html`<button class="item" aria-current=${example === library.example}
                @click=${() => library.openExample(example)}>${example.title[session.language]}</button>`,
            )}`,
        )}
      </tessera-menu>
      <input type="file" accept=".py,.c,.h,text/*" multiple hidden @change=${this.openPicked} />
      <div class="row push">
        <button @click=${() => Object.assign(location, { hash: 'course' })}>${courseText(t).course}</button>
        <slot name="actions"></slot>
        <tessera-export .session=${session} name=${library.name || 'model'}><slot name="export"></slot></tessera-export>
        <button lang=${MESSAGES[other].locale}
          @click=${() => prefer(session, { language: other })}>${MESSAGES[other].languageName}</button>
        ${symbolButton('theme', t.switchTheme, () => prefer(session, { theme: dark() ? 'light' : 'dark' }))}
      </div>`;
  }

  private modelTitle(): string {
    const { library, t } = this;
    const { example, draft, name } = library;
    const { language } = this.session;
    if (example) return `${example.topic[language]} › ${example.title[language]}`;
    return `${draft ? t.draft : t.models} › ${(draft ? titleOf(draft) : name) || t.untitled}`;
  }

  private async openPicked(): Promise<void> {
    const files = [...(this.picker.files ?? [])];
    if (files.length > 0) await this.library.openFiles(files);
    this.picker.value = '';
  }
}
